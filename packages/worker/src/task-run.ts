import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Report } from '@helix/engine';
import { type Clocks, forgesOf, type Task, type TaskResult } from '@helix/model';
import type { ServiceSettings } from '@helix/project';
import type { Delivery, WorkerStore } from '@helix/store';
import { messageOf } from '@helix/text';
import {
  createTaskLog,
  type FileStore,
  isDiskFull,
  type Launcher,
  LimitError,
  MissingBlobError,
  type Spare,
  type TaskContext,
} from '@helix/workspace';
import type { Folders } from './folders.ts';
import type { Leftovers } from './leftovers.ts';
import { BullBoardProgress, LiveOutput } from './live-output.ts';
import { redactAndTruncate } from './redact.ts';
import { withSandboxNote } from './sandbox-note.ts';
import type { Interruption, TaskControl } from './task-control.ts';
import { TaskNews } from './task-news.ts';
import type { Handler, Handlers } from './worker-config.ts';

const PROGRESS_EVERY_MS = 250;

/** Each read of `process.env` is a call into the C library. */
const OWN_ENVIRONMENT = { ...process.env };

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
  leftovers: Leftovers;
}

/** Runs the task's handler to its end, and sees to it that none of its processes is left. */
export async function runTask(
  worker: WorkerContext,
  task: Task,
  delivery: Delivery,
  control: TaskControl,
): Promise<Report> {
  const { settings, files, folders, leftovers } = worker;
  const { token } = task;
  const jobId = 'jobId' in task ? task.jobId : null;
  const live = new LiveOutput();
  const news = new TaskNews();
  let tornDown: true | undefined;
  let spare: Spare | null = null;

  const log = createTaskLog({
    files,
    jobId: jobId ?? 'benches',
    name: token,
    limits: settings.limits,
    onText: (text) => live.add(text),
  });
  const sandboxNotes = new Set<string>();
  const processes = worker.launcher.scope(control.signal);
  const keeping = worker.launcher.scope(control.givenUp);
  const notice = (message: string): void => news.notice(log.mask(message));
  const context: TaskContext = {
    files,
    processes: { start: (spec) => (control.isKeeping ? keeping : processes).start(spec) },
    signal: control.signal,
    log,
    environment: environmentOf(settings, task, log),
    limits: settings.limits,
    scratch: path.join(folders.scratch, token),
    spares: { offer: (it) => (spare = it), borrow: (use) => leftovers.borrow(jobId, use) },
    cache: folders.cache,
    workRoot: path.dirname(folders.scratch),
    privatePaths: folders.privatePaths,
    sandboxRead: settings.sandboxRead,
    reportConfinedFailure: (note) => sandboxNotes.add(note),
    reportUsage: (usage) => news.add({ usage }),
    reportPrompt: (prompt) => news.add({ prompt }),
    reportCheckpoint: (checkpoint) => news.add({ checkpoint }),
    reportNotice: notice,
    keepWork: (store) =>
      control.keep(store, (error) => {
        notice(`The work waits until it can be stored. ${messageOf(error)}`);
        if (isDiskFull(error)) news.add({ lackedSpace: true });
      }),
    reportTeardown: () => (tornDown = true),
  };

  const board = new BullBoardProgress(delivery);
  const timer = setInterval(() => {
    const output = live.take(performance.now());
    board.show(output);
    news.send(output, (fields) => worker.store.post({ kind: 'progress', jobId, token, ...fields }));
  }, PROGRESS_EVERY_MS);

  const ending = withSandboxNote(await outcomeOf(worker, task, context, news, control.givenUp), [
    ...sandboxNotes,
  ]);
  await Promise.all([processes.close(), keeping.close(), log.close()]);
  clearInterval(timer);
  // A handler that was given up may still be writing, and so may the container of a command that timed out.
  const isQuiet = ending.kind === 'done' && !control.signal.aborted;
  leftovers.add({ folder: context.scratch, jobId, spare: isQuiet ? spare : null });
  const output = live.take(Infinity);
  board.show(output);
  return {
    kind: 'report',
    jobId,
    token,
    worker: worker.workerId,
    ending: redactAndTruncate(ending, (text) => log.mask(text)),
    output,
    tornDown,
    ...news.all,
  };
}

async function outcomeOf(
  worker: WorkerContext,
  task: Task,
  context: TaskContext,
  news: TaskNews,
  givenUp: AbortSignal,
): Promise<TaskResult> {
  const { signal } = context;
  const handler = worker.handlers[task.kind] as Handler<Task> | undefined;
  if (!handler) {
    return { kind: 'misconfigured', reason: `This worker takes no ${task.kind} task. Upgrade it.` };
  }
  try {
    const ending = await Promise.race([
      handler(task, context),
      once(givenUp, 'abort').then(() => null),
    ]);
    if (ending && (!signal.aborted || ending.kind === 'asked')) return ending;
    // Whatever a handler makes of its processes being killed is not about the work. Its files still are.
    const result = ending && 'result' in ending && ending.result;
    return { ...(signal.reason as Interruption), ...(result && { result }) };
  } catch (error) {
    if (signal.aborted) return signal.reason as Interruption;
    const reason = messageOf(error);
    if (error instanceof LimitError || error instanceof MissingBlobError) {
      return { kind: 'misconfigured', reason };
    }
    if (isDiskFull(error)) {
      context.reportNotice(`A disk is full, so the task waits for space. ${reason}`);
      news.add({ lackedSpace: true });
      await sleep(worker.clocks.diskFullMs, null, { signal }).catch(() => {});
      return { kind: 'interrupted', reason, clean: true };
    }
    worker.settings.logger.error(
      { ...logFields(task), reason: context.log.mask(stackOf(error)) },
      'A task threw',
    );
    await sleep(worker.clocks.taskBackoffMs, null, { signal }).catch(() => {});
    return { kind: 'interrupted', reason, clean: false };
  }
}

/** What a local `helix run` handed over is newer than what the services were started with. */
function environmentOf(
  settings: ServiceSettings,
  task: Task,
  log: TaskContext['log'],
): TaskContext['environment'] {
  const handedOver = 'jobId' in task ? settings.handedOver.get(task.jobId) : undefined;
  const all = handedOver ? { ...OWN_ENVIRONMENT, ...handedOver } : OWN_ENVIRONMENT;
  const forgeTokens = forgesOf(settings).flatMap(({ tokenEnv }) =>
    [OWN_ENVIRONMENT, all].flatMap((variables) => variables[tokenEnv]?.trim() ?? []),
  );
  // A project names its secrets itself, so no name may lead to the keys of HELIX.
  const keys = [
    settings.token,
    /^\w+:\/\/[^:/]*:([^@]+)@/.exec(settings.redisUrl)?.[1],
    ...('phase' in task ? forgeTokens : []),
  ].filter((it) => it !== undefined && it.length >= 8);
  if (!('phase' in task)) log.hide(forgeTokens);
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
