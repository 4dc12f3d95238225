import { lstatSync } from 'node:fs';
import path from 'node:path';
import { answersTo } from '@helix/engine';
import { below, type FileStore, overlay, storeFolder, type Tree } from '@helix/files';
import { EMPTY_TREE, type Hash, type Repo, type Result } from '@helix/model';
import type { StoredJob } from '@helix/store';
import {
  amendCommit,
  commitMessage,
  conflictListOf,
  exportCommit,
  installedBelow,
  RepoError,
} from '@helix/workspace';
import type { Api } from './api.ts';
import type { StoredPhase } from './graph.ts';
import { JobError } from './job-error.ts';

// A person fixes a phase's `output/`, or in a repository its checkout with `output/` inside.

/** What the last attempt left, if the phase waits for a person's help with it. */
export async function filesToFix(
  files: FileStore,
  stored: StoredJob,
  phase: StoredPhase,
): Promise<Tree | null> {
  const rejected = needsHelp(phase) ? phase.record.loop.previous : undefined;
  if (!rejected) return null;
  const output = await files.getTree(rejected.tree);
  const repo = repoOf(stored, phase);
  if (!repo || !rejected.code) return output;
  const code = await files.getTree(await exportCommit(files, repo, rejected.code.commit));
  return overlay(await conflictListOf(files, rejected.code.commit), code, below('output', output));
}

/** The result that `folder` stands for. The folder may be changed. */
export async function storeFix(
  api: Api,
  stored: StoredJob,
  phase: StoredPhase,
  folder: string,
): Promise<Result> {
  const repo = repoOf(stored, phase);
  if (!needsHelp(phase)) {
    throw new JobError('conflict', `Phase "${phase.record.id}" is not waiting for "retry".`);
  }
  if (!repo) return { tree: await storeOutput(api, folder) };

  const { files, settings } = api;
  const rejected = phase.record.loop.previous;
  if (!rejected?.code) {
    const detail = `No attempt of "${phase.record.id}" left a checkout to fix. Use a plain retry.`;
    throw new JobError('conflict', detail);
  }
  const output = await files.getTree(rejected.tree);
  const message = commitMessage({ jobId: stored.job.id, phase: phase.definition }, 'none');
  try {
    const amendment = { folder, phase: phase.definition, output, message, limits: settings.limits };
    const { code, ownOutput, warnings } = await amendCommit(files, repo, rejected.code, amendment);
    const sent = await files.getTree(await storeOutput(api, path.join(folder, 'output')));
    const fixed = overlay(
      output,
      sent.filter((entry) => !ownOutput.has(entry.path)),
    );
    return { tree: await files.putTree(fixed), code, ...(warnings.length > 0 && { warnings }) };
  } catch (error) {
    throw error instanceof RepoError ? new JobError('invalid', error.message) : error;
  }
}

async function storeOutput({ files, settings }: Api, folder: string): Promise<Hash> {
  if (!lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return EMPTY_TREE;
  return storeFolder(files, folder, settings.limits, { skip: installedBelow(folder) });
}

function repoOf({ plan }: StoredJob, { definition }: StoredPhase): Repo | null {
  return plan.projects[definition.project]?.repo ?? null;
}

function needsHelp({ record }: StoredPhase): boolean {
  const { stage } = record;
  return stage.name === 'waiting' && answersTo(stage.question, record).includes('retry');
}
