import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DiskStore } from '@helix/files';
import type { Limits } from '@helix/project';
import { createTaskLog } from './log/task-log.ts';
import { Launcher } from './process/launcher.ts';
import { removeFolder } from './remove-folder.ts';
import type { TaskContext } from './task-context.ts';

export interface LocalOptions {
  limits: Limits;
  /** Default: this process's own. */
  environment?: TaskContext['environment'];
  signal?: AbortSignal;
  onText?: (text: string) => void;
}

export interface LocalContext extends TaskContext {
  /** Ends its processes and removes its files. */
  close(): Promise<void>;
}

/** What a task needs when no services run: everything lives in one temporary folder. */
export async function localContext(options: LocalOptions): Promise<LocalContext> {
  const { limits, onText, signal = new AbortController().signal } = options;
  const root = await realpath(await mkdtemp(path.join(tmpdir(), 'helix-local-')));
  const storeFolder = path.join(root, 'files');
  const files = new DiskStore(storeFolder);
  const launcher = new Launcher();
  const log = createTaskLog({ files, jobId: 'local', name: 'task', limits, onText });
  const ignore = (): void => undefined;
  return {
    files,
    processes: launcher.scope(signal),
    signal,
    log,
    environment: options.environment ?? process.env,
    limits,
    scratch: path.join(root, 'task'),
    cache: path.join(root, 'cache'),
    workRoot: root,
    privatePaths: [storeFolder],
    sandboxRead: [],
    reportConfinedFailure: ignore,
    reportUsage: ignore,
    reportPrompt: ignore,
    reportCheckpoint: ignore,
    reportNotice: ignore,
    keepWork: (store) => store(),
    reportTeardown: ignore,
    async close() {
      await launcher.close();
      await log.close();
      await removeFolder(root);
    },
  };
}
