// Moves a branch that the user has checked out. Its files move with it, wholly or not at all.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { hasFullDisk } from '@helix/files/disk-space';
import { listSome } from '@helix/text';
import { Git, RepoError } from './git.ts';

const MERGE = ['merge', '--quiet', '--ff-only', '--no-autostash', '--no-overwrite-ignore'];
const RESTORE = [
  'restore',
  '--staged',
  '--worktree',
  '--pathspec-from-file=-',
  '--pathspec-file-nul',
];
/** Git says this before it has written anything, so whatever differs then is the user's. */
const REFUSAL =
  /would be (overwritten|removed)|not uptodate|index\.lock|Not possible to fast-forward/;

interface Edit {
  file: string;
  isUntracked: boolean;
}

export async function fastForward(
  workTree: string,
  branch: string,
  from: string,
  to: string,
): ReturnType<Git['try']> {
  const git = Git.asUser(workTree);
  const changed = new Set(await git.list(['diff-tree', '-r', '-z', '--name-only', from, to]));
  // Git refuses most of these by itself, but would bring back a file that the user has deleted.
  const touched = await editsAmong(git, changed);
  if (touched.length > 0) {
    throw new RepoError(
      `${branch} is checked out in ${workTree}, and moving it would touch your uncommitted changes ` +
        `to ${listSome(touched.map(({ file }) => file))}. Nothing has moved. Commit or stash them.`,
    );
  }
  if (hasFullDisk(workTree, await sizeOf(git, to, changed))) {
    throw new Error(`No space left on device for the files of ${branch} in ${workTree}.`);
  }

  // With `--squash` or another strategy there, git would report success and make no fast-forward.
  const plain = ['-c', `branch.${branch}.mergeOptions=`, '-c', 'pull.twohead=recursive'];
  const merged = await git.try([...plain, ...MERGE, '--no-verify-signatures', to]);
  const isHalfDone =
    merged.code !== 0 &&
    !REFUSAL.test(merged.stderr) &&
    (await git.line(['rev-parse', 'HEAD'])) === from;
  if (isHalfDone) await undo(git, workTree, await editsAmong(git, changed));
  return merged;
}

async function editsAmong(git: Git, files: Set<string>): Promise<Edit[]> {
  const status = await git.list(['status', '--porcelain', '-z', '--no-renames', '-uall']);
  return status
    .map((line) => ({ file: line.slice(3), isUntracked: line.startsWith('??') }))
    .filter(({ file }) => files.has(file));
}

async function sizeOf(git: Git, commit: string, files: Set<string>): Promise<number> {
  const entries = await git.list(['ls-tree', '-r', '-z', '--long', commit]);
  return entries.reduce((sum, entry) => {
    const [, size = '0', file = ''] = /(\d+)\t(.*)$/s.exec(entry) ?? [];
    return files.has(file) ? sum + Number(size) : sum;
  }, 0);
}

/** Git leaves what it had written when a file fails, and that would pass for the user's own edits. */
async function undo(git: Git, workTree: string, written: Edit[]): Promise<void> {
  const tracked: string[] = [];
  for (const { file, isUntracked } of written) {
    if (isUntracked) rmSync(path.join(workTree, file), { force: true });
    else tracked.push(`:(literal)${file}`);
  }
  if (tracked.length > 0) await git.run(RESTORE, tracked.join('\0'));
}
