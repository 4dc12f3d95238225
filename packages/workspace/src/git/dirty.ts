// A base made of the user's working tree. Their own git stages it, so their ignore rules and their
// filters apply, but into an index and an object folder that are thrown away.
import { cpSync, existsSync } from 'node:fs';
import path from 'node:path';
import type { Commit } from '@helix/model';
import { listSome } from '@helix/text';
import { filtersAround, findFiltered, LFS, nameFiltered } from './filters.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git, RepoError } from './git.ts';
import { requireLfs } from './lfs.ts';
import { isRegular, listIndex, rawChanges, SUBMODULE } from './listing.ts';
import { storeCommit } from './packs.ts';
import type { Source } from './source.ts';
import { completeFiles, type FreezeContext, storeBase } from './store-base.ts';

const MESSAGE =
  'Uncommitted changes\n\nThe working tree as it was when a HELIX job started from it.\n';
/** A split index would be written into the user's repository. */
const WHOLE_INDEX = ['-c', 'core.splitIndex=false'];
const ADD = [...WHOLE_INDEX, '-c', 'core.safecrlf=false', 'add'];
const NAMES_FROM_INPUT = ['--pathspec-from-file=-', '--pathspec-file-nul'];

/** Stores the working tree as a commit on top of `head`, or `head` itself if they are the same. */
export async function storeDirtyBase(
  freezing: FreezeContext,
  source: Source,
  head: string,
): Promise<Commit> {
  const { workTree } = source;
  if (workTree === null) {
    throw new RepoError(`${source.name} has no working tree, and so no uncommitted changes.`);
  }
  await completeFiles(source, head);
  return withTemporaryFolder(async (folder) => {
    makeGitDir(folder, { base: head, borrows: source.objects });
    const objects = path.join(folder, 'objects');
    const index = path.join(folder, 'index');
    const users = path.join(source.gitDir, 'index');
    if (existsSync(users)) cpSync(users, index, { preserveTimestamps: true });
    const git = Git.asUser(workTree).with({ GIT_INDEX_FILE: index, GIT_OBJECT_DIRECTORY: objects });

    await stageWorkingTree(git, workTree, freezing.notices);
    await applyFilters(git, head, folder);
    const own = Git.isolated(folder);
    const tree = await git.line([...WHOLE_INDEX, 'write-tree']);
    const [headTree, seconds] = await own.lines(['log', '-1', '--format=%T%n%ct', head]);
    if (tree === headTree) return storeBase(freezing, source, head);

    // With the date of its parent, the same files make the same commit.
    const date = `@${seconds} +0000`;
    const id = await own
      .with({ GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date })
      .line(['commit-tree', '-p', head, tree], MESSAGE);
    const withCommit: Source = {
      ...source,
      git: source.git.with({ GIT_ALTERNATE_OBJECT_DIRECTORIES: objects }),
      objects: [objects, ...source.objects],
    };
    const { pack } = await storeCommit(freezing.store, own, { id, base: head, folder });
    // First, so that the next working tree on this commit has a base to build on.
    await storeBase({ ...freezing, notices: [] }, source, head);
    return { ...(await storeBase(freezing, withCommit, id)), dirty: { head, pack } };
  });
}

async function stageWorkingTree(git: Git, workTree: string, notices: string[]): Promise<void> {
  const entries = await listIndex(git);
  const unmerged = new Set(entries.filter(({ stage }) => stage > 0).map((entry) => entry.path));
  if (unmerged.size > 0) {
    throw new RepoError(
      `${workTree} has open conflicts in ${listSome([...unmerged])}. Settle them first.`,
    );
  }
  for (const { path: name } of entries.filter(({ mode }) => mode === SUBMODULE)) {
    const inner = path.join(workTree, name);
    if (!existsSync(path.join(inner, '.git'))) continue;
    if ((await Git.asUser(inner).run(['status', '--porcelain', '-unormal'])) === '') continue;
    throw new RepoError(
      `The submodule ${name} has uncommitted changes, which no commit of ${workTree} can hold. ` +
        'Commit them in the submodule first.',
    );
  }

  const untracked = await git.list(['ls-files', '-z', '--others', '--exclude-standard']);
  const repositories = untracked.filter((name) => name.endsWith('/'));
  if (repositories.length > 0) {
    notices.push(`Repositories inside ${workTree} are left out: ${listSome(repositories)}.`);
  }
  const paths = ['.', ...repositories.map((name) => `:(exclude,literal)${name}`)];
  const added = await git.try([...ADD, '--all', ...NAMES_FROM_INPUT], paths.join('\0'));
  if (added.code !== 0) {
    throw new RepoError(`git can't stage the changes in ${workTree}: ${added.stderr.trim()}`);
  }
}

/** Git stages a file in the clear, and says nothing, if its filter is not set up or fails. */
async function applyFilters(git: Git, head: string, scratch: string): Promise<void> {
  const changes = await rawChanges(git, ['diff-index', '--cached', '--no-renames', head]);
  const filters = await filtersAround(git, changes, { commit: head, scratch });
  const { before, after } = filters;
  const filtered = findFiltered(changes, filters);
  const written = changes.filter((change) => isRegular(change.after));

  const hasLeft = (name: string): boolean => (after.get(name) ?? LFS) === LFS;
  const escaped = filtered.filter((file) => hasLeft(file.path)).map(nameFiltered);
  // A working tree has these files decrypted, so no comparison tells where one has gone.
  if (written.some((change) => change.before === null && hasLeft(change.path))) {
    for (const { path: name } of changes.filter((change) => change.after === null)) {
      const filter = before.get(name) ?? LFS;
      if (filter !== LFS) escaped.push(nameFiltered({ path: name, filter, change: null }));
    }
  }
  if (escaped.length > 0) {
    throw new RepoError(
      `The uncommitted changes may take ${listSome(escaped)} out of the filter's reach, and so into ` +
        'a commit in the clear. Commit or undo that change yourself.',
    );
  }

  const inLfs = written.filter((change) => after.get(change.path) === LFS);
  if (inLfs.length > 0) requireLfs();
  const files = [...filtered, ...inLfs.map((it) => ({ path: it.path, filter: LFS, change: it }))];
  for (const filter of new Set(files.map((file) => file.filter))) {
    const own = files.filter((file) => file.filter === filter);
    const { code } = await git.try(
      ['-c', `filter.${filter}.required=true`, ...ADD, '--renormalize', ...NAMES_FROM_INPUT],
      own.map((file) => `:(literal)${file.path}`).join('\0'),
    );
    if (code === 0) continue;
    throw new RepoError(
      `${listSome(own.map(nameFiltered))} can't be committed, since that filter is not set up in ` +
        'this clone, or fails. Set it up, or undo the change.',
    );
  }
}
