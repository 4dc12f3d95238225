// The files, log and processes that an agent's session uses on this worker.
import type { WorkTask } from '@helix/model';
import type { ServiceSettings } from '@helix/project';
import { createTaskLog, type LocalContext, localContext, openFileStore } from '@helix/workspace';

/**
 * A context for work on behalf of a task that another worker runs. That worker writes the task's
 * main log, so what would go there is handed to `onText`.
 */
export async function sessionContext(
  settings: ServiceSettings,
  { jobId, token }: WorkTask,
  signal: AbortSignal,
  onText: (text: string) => void,
): Promise<LocalContext> {
  const { limits, home, handedOver } = settings;
  const environment = { ...process.env, ...handedOver.get(jobId) };
  const local = await localContext({ limits, environment, signal });
  const files = openFileStore(settings);
  const log = createTaskLog({ files, jobId, name: token, limits });
  const socket = /^unix:\/\/(.+)$/.exec(settings.redisUrl)?.[1];
  return {
    ...local,
    files,
    log: { ...log, write: (chunk) => onText(Buffer.from(chunk).toString()) },
    privatePaths: [home, ...(socket ? [decodeURIComponent(socket)] : [])],
    sandboxRead: settings.sandboxRead,
    async close() {
      await Promise.all([local.close(), log.close()]);
    },
  };
}
