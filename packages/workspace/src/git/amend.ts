import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { FileStore, Tree } from '@helix/files';
import type { Commit, Phase, Repo, Result } from '@helix/model';
import type { Limits } from '@helix/project';
import { notKept } from '../collect/output.ts';
import { Checkout } from './checkout.ts';
import { commitWork, describeSkipped } from './commit-work.ts';
import { CONFLICTS_FILE, listConflicts } from './conflicts.ts';
import { ForeignFiles } from './foreign-files.ts';
import { withTemporaryFolder } from './git-dir.ts';
import { RepoError } from './git.ts';
import { filesIn, outputGlobsOf } from './own-output.ts';

type Code = NonNullable<Result['code']>;

export interface Amendment {
  /** Files that take the place of the commit's. It is filled up to a whole checkout. */
  folder: string;
  phase: Phase;
  /** What the rejected attempt left in `output/`. */
  output: Tree;
  message: string;
  limits: Limits;
}

export interface Amended {
  code: Code;
  /** The files below `output/` that belong to the repository. */
  ownOutput: Set<string>;
  warnings: string[];
}

/** Makes the commit that takes the place of a rejected one. */
export function amendCommit(
  store: FileStore,
  { base }: Repo,
  rejected: Code,
  { folder, phase, output, message, limits }: Amendment,
): Promise<Amended> {
  return withTemporaryFolder(async (root) => {
    const place = {
      folder: realpathSync(folder),
      gitDir: path.join(root, 'git'),
      holds: 'some',
    } as const;
    const checkout = await Checkout.create(place, base, { files: store, cache: root });
    await checkout.amend(rejected);
    const foreign = new ForeignFiles(place.folder, {
      guests: ['RETRY_CONTEXT.md', CONFLICTS_FILE],
    });
    if ((await filesIn(checkout, 'output')).size === 0) foreign.guests.add('output');
    for (const entry of output) foreign.guests.add(`output/${entry.path}`);
    foreign.addOutputs(outputGlobsOf(phase, 'output'));

    const conflictList = { path: CONFLICTS_FILE, stamps: {} };
    const request = { store, foreign, limits, message, conflictList };
    const { code, problems, lost, skipped } = await commitWork(checkout, request);
    if (problems.length > 0) throw new RepoError(problems.join('\n'));
    const outside = skipped.filter((it) => !it.path.startsWith('output/'));
    const leftOut = [...lost, ...outside.map(describeSkipped)];
    return { code, ownOutput: await filesIn(checkout, 'output'), warnings: notKept(leftOut) };
  });
}

/** The list in which a person settles a rejected commit's conflicts. Empty if it has none. */
export async function conflictListOf(store: FileStore, { conflicts }: Commit): Promise<Tree> {
  if (!conflicts) return [];
  const bytes = Buffer.from(listConflicts(conflicts));
  const hash = await store.putBytes(bytes);
  return [{ kind: 'file', path: CONFLICTS_FILE, hash, size: bytes.length, executable: false }];
}
