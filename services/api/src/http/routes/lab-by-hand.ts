// The routes by which whoever has reserved a bench uses it. Its worker does the work.
import type * as http from '@helix/client';
import * as schemas from '@helix/client/schemas';
import { parseStepCommand } from '@helix/project';
import { askBench, BenchLinkError } from '@helix/store';
import { HttpError } from '../../web/http-error.ts';
import { type Call, route, type Route } from '../../web/route.ts';
import { holderOf, onlineBench } from './lab.ts';

export const BY_HAND_ROUTES: Route[] = [
  route({
    method: 'post',
    path: '/helix/lab/:bench/step',
    summary: 'Take a step on a bench that the caller has reserved',
    role: 'operator',
    input: schemas.StepRequest,
    output: schemas.StepReply,
    handle: takeStep,
  }),
  route({
    method: 'post',
    path: '/helix/lab/:bench/console',
    summary: 'Read or write a serial port of a bench that the caller has reserved',
    role: 'operator',
    input: schemas.ConsoleRequest,
    output: schemas.ConsoleReply,
    handle: useConsole,
  }),
];

async function takeStep(call: Call<http.StepRequest>): Promise<http.StepReply> {
  const { argv, file } = call.input;
  const parsed = parseStepCommand(argv);
  if ('error' in parsed) return { code: 2, stdout: '', stderr: parsed.error };
  if (parsed.step.action === 'run' && call.caller.role !== 'admin') {
    throw new HttpError(
      403,
      'A command on the lab machine is in no sandbox, so it needs an admin.',
    );
  }
  return (await ask(call, { kind: 'step', step: parsed.step, file })) as http.StepReply;
}

async function useConsole(call: Call<http.ConsoleRequest>): Promise<http.ConsoleReply> {
  const { port, input, after } = call.input;
  const reply = await ask(call, { kind: 'console', port, input, after });
  if ('stderr' in reply) throw new HttpError(reply.code === 2 ? 422 : 503, reply.stderr);
  return reply;
}

async function ask(
  { api, caller, input, param, signal }: Call<{ by?: string }>,
  body: object,
): Promise<http.StepReply | http.ConsoleReply> {
  const by = holderOf(caller, input.by);
  const { name, pool, reservation, holder } = await onlineBench(api.store, param('bench'));
  if (reservation?.by !== by) {
    const detail = reservation
      ? `"${name}" is reserved by ${reservation.by}, not by ${by}.`
      : `Reserve the bench first: helix lab reserve ${name}`;
    throw new HttpError(409, detail);
  }
  if (holder)
    throw new HttpError(409, `Phase ${holder.phase_id} has "${name}". Wait for it to end.`);
  try {
    return (await askBench(
      api.settings,
      { bench: name, pool, by },
      body,
      signal,
    )) as http.StepReply;
  } catch (error) {
    throw error instanceof BenchLinkError ? new HttpError(503, error.message) : error;
  }
}
