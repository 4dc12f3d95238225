import { installedPath } from '@helix/project';
import type { DeliveryData } from '@helix/store';
import type { RequestHandler } from 'express';
import type { WebApi } from '../web/route.ts';

interface Board {
  refresh: () => Promise<void>;
  router: RequestHandler;
}

/**
 * A claim stops a repeated delivery and the janitor replaces a lost one. Nothing undoes a pause,
 * a rate limit or a changed concurrency, which would leave tasks in their queue for ever.
 */
const RETRY_OR_REMOVE = /^\/api\/queues\/[^/]+\/([^/]+\/(retry|clean)|(retry|clean)\/\w+|empty)$/;
const REFUSAL =
  'Deliveries can be retried and removed here, and nothing else. ' +
  'To hold work back, pause its job in the dashboard or with `helix pause`.';

/** Bull Board. It is loaded on first use, and shows each pool from the moment that it exists. */
export function queueBoard({ store, access }: WebApi): RequestHandler {
  const boards = new Map<boolean, Promise<Board>>();
  return async (request, response, next) => {
    if (!['GET', 'HEAD'].includes(request.method)) {
      access.authorize(request, 'operator');
      if (!RETRY_OR_REMOVE.test(request.path)) {
        response.status(405).json({ detail: REFUSAL, error: { key: REFUSAL } });
        return;
      }
    }
    const readOnly = access.authorize(request, 'viewer').role === 'viewer';
    const loading = boards.get(readOnly) ?? loadBoard(store, readOnly);
    boards.set(readOnly, loading);
    const board = await loading;
    if (request.path.startsWith('/api/')) await board.refresh();
    board.router(request, response, next);
  };
}

/** Bull Board can't vary its buttons by request, so viewers get a board of their own. */
async function loadBoard(store: WebApi['store'], readOnlyMode: boolean): Promise<Board> {
  const { createBullBoard, BullMQAdapter, ExpressAdapter } = await import('./bull-board.ts');
  const serverAdapter = new ExpressAdapter().setBasePath('/queues');
  const board = createBullBoard({
    queues: [],
    serverAdapter,
    options: {
      uiBasePath: installedPath('dist', 'bull-board'),
      uiConfig: { boardTitle: 'HELIX', miscLinks: [{ text: 'Dashboard', url: '/ui' }] },
    },
  });
  const shown = new Set<string>();
  return {
    router: serverAdapter.getRouter() as RequestHandler,
    refresh: async () => {
      for (const queue of await store.queues()) {
        if (shown.has(queue.name)) continue;
        shown.add(queue.name);
        const adapter = new BullMQAdapter(queue, {
          readOnlyMode,
          externalJobUrl: ({ data }) => ({
            displayText: 'Open in the dashboard',
            href: dashboardPath(data as DeliveryData),
          }),
        });
        board.addQueue(adapter);
      }
    },
  };
}

function dashboardPath({ job, phase }: DeliveryData): string {
  if (!job) return '/ui/lab';
  const path = `/ui/jobs/${encodeURIComponent(job)}`;
  return phase ? `${path}/phases/${encodeURIComponent(phase)}` : path;
}
