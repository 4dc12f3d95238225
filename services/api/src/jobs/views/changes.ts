import { mkdir, mkdtemp } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { type FileStore, layOut, overlay, sameContent, type Tree } from '@helix/files';
import type { Result } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { diffCommits, patchCommits, removeFolder } from '@helix/workspace';
import type { Api } from '../api.ts';
import { branchMadeBy, firstBaseOf } from '../branches/branch-jobs.ts';
import { isPublished, type StoredPhase } from '../graph.ts';
import { resultOnShow } from './job.ts';
import { finalTree, latestCommit, repoOf, startingTree, treeBefore } from './result.ts';

export interface Change {
  path: string;
  status: 'added' | 'changed' | 'removed';
}

const PATCH_BYTES = 256 * 1024 * 1024;

/** What the job made of its repository's base, or of its project's shared files. */
export async function changesOf(stored: StoredJob, files: FileStore): Promise<Change[]> {
  const repo = repoOf(stored);
  if (repo) return diffCommits(files, repo, repo.base, await latestCommit(stored, repo, files));

  const { before, after } = await differingFiles(stored, files);
  const existed = new Set(before.map((entry) => entry.path));
  const exists = new Set(after.map((entry) => entry.path));
  return [...new Set([...existed, ...exists])].sort().map((file) => ({
    path: file,
    status: !existed.has(file) ? 'added' : exists.has(file) ? 'changed' : 'removed',
  }));
}

export async function patchOf(stored: StoredJob, files: FileStore): Promise<Buffer> {
  const repo = repoOf(stored);
  if (repo) return patchCommits(files, repo, repo.base, await latestCommit(stored, repo, files));

  const { before, after } = await differingFiles(stored, files);
  return patchBetween(before, after, files);
}

/** For a follow-up: what it and the jobs before it have made of the branch. For any other job, its own patch. */
export async function patchOfBranch(stored: StoredJob, { store, files }: Api): Promise<Buffer> {
  const repo = repoOf(stored);
  if (!repo?.continues || repo.continues.lands) return patchOf(stored, files);
  const made = branchMadeBy(stored);
  // Once the first job has expired, only the recent history in this one's own base is left.
  const start = (await firstBaseOf(store, made)) ?? { ...repo.base, id: made.first.base };
  return patchCommits(files, repo, start, await latestCommit(stored, repo, files));
}

/** What one of a phase's results changes in the tree that the phase started from. */
export async function patchOfPhase(
  stored: StoredJob,
  phase: StoredPhase,
  { code, tree }: Result,
  files: FileStore,
): Promise<Buffer> {
  const repo = repoOf(stored);
  if (repo && code) return patchCommits(files, repo, code.start, code.commit);

  const start = await treeBefore(stored, phase, files);
  const end = overlay(start, await files.getTree(tree));
  return patchBetween(without(start, end), without(end, start), files);
}

async function patchBetween(before: Tree, after: Tree, files: FileStore): Promise<Buffer> {
  const scratch = await mkdtemp(path.join(os.tmpdir(), 'helix-diff-'));
  try {
    for (const [side, tree] of Object.entries({ a: before, b: after })) {
      await mkdir(path.join(scratch, side));
      await layOut(files, tree, path.join(scratch, side));
    }
    return await diffFolders(scratch);
  } finally {
    await removeFolder(scratch);
  }
}

async function differingFiles(
  stored: StoredJob,
  files: FileStore,
): Promise<{ before: Tree; after: Tree }> {
  const asking = stored.phases.filter(
    (it) => isPublished(it) && it.record.stage.name === 'waiting',
  );
  const proposed = asking.flatMap((phase) => resultOnShow(phase) ?? []);
  const [start, ...layers] = await Promise.all([
    startingTree(stored, files),
    finalTree(stored, files),
    ...proposed.map(({ tree }) => files.getTree(tree)),
  ]);
  const end = overlay(...layers);
  return { before: without(start, end), after: without(end, start) };
}

function without(tree: Tree, other: Tree): Tree {
  const twins = new Map(other.map((entry) => [entry.path, entry]));
  return tree.filter((entry) => {
    const twin = twins.get(entry.path);
    return !twin || !sameContent(entry, twin);
  });
}

/** The folders are called `a` and `b`, so their names serve as the patch's usual prefixes. */
async function diffFolders(cwd: string): Promise<Buffer> {
  const { execa } = await import('execa');
  const args = ['diff', '--no-index', '--no-prefix', '--no-renames', '--binary', 'a', 'b'];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const { stdout, exitCode, isMaxBuffer, failed, shortMessage } = await execa('git', args, {
    cwd,
    env,
    extendEnv: false,
    encoding: 'buffer',
    maxBuffer: PATCH_BYTES,
    stripFinalNewline: false,
    reject: false,
  });
  // Exit code 1 only says that they differ.
  if (failed && (isMaxBuffer || exitCode !== 1)) throw new Error(shortMessage);
  return Buffer.from(stdout);
}
