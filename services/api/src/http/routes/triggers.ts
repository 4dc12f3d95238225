import * as schemas from '@helix/client/schemas';
import * as z from 'zod';
import { route, type Route } from '../../web/route.ts';

// A trigger goes on starting jobs after its maker's token is revoked, so it takes an admin.
export const TRIGGER_ROUTES: Route[] = [
  route({
    method: 'get',
    path: '/helix/triggers',
    summary: 'List the triggers, with their next and last runs',
    role: 'viewer',
    output: z.array(schemas.Trigger),
    handle: ({ api }) => api.triggers.list(),
  }),
  route({
    method: 'post',
    path: '/helix/triggers',
    summary: 'Start jobs on a schedule, or for labelled issues',
    role: 'admin',
    input: schemas.TriggerRequest,
    output: schemas.Trigger,
    handle: ({ api, caller, input }) => api.triggers.add(input, caller.name),
  }),
  route({
    method: 'delete',
    path: '/helix/triggers/:trigger',
    summary: 'Remove a trigger, and leave its jobs alone',
    role: 'admin',
    output: schemas.Trigger,
    handle: ({ api, caller, param }) => api.triggers.remove(param('trigger'), caller.name),
  }),
];
