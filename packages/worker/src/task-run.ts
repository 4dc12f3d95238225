import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Progress, Report } from '@helix/engine';
import type { Clocks, Task, TaskResult } from '@helix/model';
import type { ServiceSettings } from '@helix/project';
import type { Delivery, WorkerStore } from '@helix/store';
import { messageOf } from '@helix/text';
import {
  createTaskLog,
  type FileStore,
  type Launcher,
  LimitError,
  MissingBlobError,
  type TaskContext,
} from '@helix/workspace';
import type { Folders } from './folders.ts';
import { BullBoardProgress, LiveOutput } from './live-output.ts';
import { redactAndTruncate } from './redact.ts';
import { withSandboxNote } from './sandbox-note.ts';
import type { Handler, Handlers } from './worker-config.ts';

const PROGRESS_EVERY_MS = 250;

/** Each read of `process.env` is a call into the C library. */
const OWN_ENVIRONMENT = { ...process.env };

/** Why a task was told to stop. It is the reason of its abort signal. */
export type Interruption = TaskResult & { kind: 'interrupted' };

/** What all tasks of one worker share. */
export interface WorkerContext {
  workerId: string;
  settings: ServiceSettings;
  clocks: Clocks;
  handlers: Handlers;
  store: WorkerStore;
  files: FileStore;
  launcher: Launcher;
  folders: Folders;
}

/** Runs the task's handler to its end, and sees to it that none of its processes is left. */
export async function runTask(
  worker: WorkerContext,
  task: Task,
  delivery: Delivery,
  signal: AbortSignal,
): Promise<Report> {
  const { settings, files, folders } = worker;
  const { token } = task;
  const jobId = 'jobId' in task ? task.jobId : null;
  const live = new LiveOutput();
  const facts: Pick<Report, 'usage' | 'prompt' | 'tornDown'> = {};
  let unsent: Pick<Progress, 'usage' | 'prompt'> = {};

  const log = createTaskLog({
    files,
    jobId: jobId ?? 'benches',
    name: token,
    limits: settings.limits,
    onText: (text) => live.add(text),
  });
  const sandboxNotes = new Set<string>();
  const processes = worker.launcher.scope(signal);
  const context: TaskContext = {
    files,
    processes,
    signal,
    log,
    environment: environmentOf(settings, jobId),
    limits: settings.limits,
    scratch: path.join(folders.scratch, token),
    cache: folders.cache,
    workRoot: path.dirname(folders.scratch),
    privatePaths: folders.privatePaths,
    sandboxRead: settings.sandboxRead,
    reportConfinedFailure: (note) => sandboxNotes.add(note),
    reportUsage: (usage) => (facts.usage = unsent.usage = usage),
    reportPrompt: (prompt) => (facts.prompt = unsent.prompt = prompt),
    reportTeardown: () => (facts.tornDown = true),
  };

  const board = new BullBoardProgress(delivery);
  const timer = setInterval(() => {
    const output = live.take(performance.now());
    board.show(output);
    if (output === undefined && !unsent.usage && !unsent.prompt) return;
    // Whatever is lost here is in the log or in the report.
    worker.store.post({ kind: 'progress', jobId, token, output, ...unsent }).catch(() => {});
    unsent = {};
  }, PROGRESS_EVERY_MS);

  const ending = withSandboxNote(await outcomeOf(worker, task, context), [...sandboxNotes]);
  await Promise.all([processes.close(), log.close()]);
  clearInterval(timer);
  const output = live.take(Infinity);
  board.show(output);
  return {
    kind: 'report',
    jobId,
    token,
    worker: worker.workerId,
    ending: redactAndTruncate(ending, (text) => log.mask(text)),
    output,
    ...facts,
  };
}

async function outcomeOf(
  worker: WorkerContext,
  task: Task,
  context: TaskContext,
): Promise<TaskResult> {
  const { signal } = context;
  const handler = worker.handlers[task.kind] as Handler<Task> | undefined;
  if (!handler) {
    return { kind: 'misconfigured', reason: `This worker takes no ${task.kind} task. Upgrade it.` };
  }
  try {
    const ending = await untilGivenUp(handler(task, context), signal, worker.clocks.windDownMs);
    // Whatever a handler makes of its processes being killed is not about the work.
    return signal.aborted || !ending ? (signal.reason as Interruption) : ending;
  } catch (error) {
    if (signal.aborted) return signal.reason as Interruption;
    const reason = messageOf(error);
    if (error instanceof LimitError || error instanceof MissingBlobError) {
      return { kind: 'misconfigured', reason };
    }
    worker.settings.logger.error(
      { ...logFields(task), reason: context.log.mask(stackOf(error)) },
      'A task threw',
    );
    await sleep(worker.clocks.taskBackoffMs, null, { signal }).catch(() => {});
    return { kind: 'interrupted', reason, clean: false };
  }
}

/** Null if the handler goes on long after it was told to stop. */
function untilGivenUp(
  handling: Promise<TaskResult>,
  signal: AbortSignal,
  windDownMs: number,
): Promise<TaskResult | null> {
  return new Promise((resolve, reject) => {
    handling.then(resolve, reject);
    const giveUp = (): unknown => setTimeout(resolve, windDownMs, null).unref();
    signal.addEventListener('abort', giveUp, { once: true });
  });
}

/** What a local `helix run` handed over is newer than what the services were started with. */
function environmentOf(
  settings: ServiceSettings,
  jobId: string | null,
): TaskContext['environment'] {
  const handedOver = jobId === null ? undefined : settings.handedOver.get(jobId);
  const all = handedOver ? { ...OWN_ENVIRONMENT, ...handedOver } : OWN_ENVIRONMENT;
  // A project names its secrets itself, so no name may lead to the keys of HELIX.
  const keys = [settings.token, /^\w+:\/\/[^:/]*:([^@]+)@/.exec(settings.redisUrl)?.[1]].filter(
    (it) => it !== undefined && it.length >= 8,
  );
  return Object.fromEntries(
    Object.entries(all).filter(([, value]) => !keys.some((key) => key && value?.includes(key))),
  );
}

function stackOf(error: unknown): string {
  return (error instanceof Error && error.stack) || String(error);
}

/** The fields that tie a line of the service's log to its task. */
export function logFields(task: Task): Record<string, string | number | undefined> {
  return {
    job: 'jobId' in task ? task.jobId : undefined,
    ...('phase' in task && { phase: task.phase.id, attempt: task.attempt }),
    task: task.kind,
    delivery: task.token,
  };
}
