import {
  git,
  repository,
  repoWorker,
} from '../../../../packages/workspace/src/testing/repositories.ts';
import { taskWith } from '../../../../packages/workspace/src/testing/tasks.ts';
import { joinCommits, joinWithoutConflicts } from './join-commits.ts';

const worker = await repoWorker();

test('commits that are joined in groups all arrive, and a conflict between groups is found', async () => {
  const source = repository({ start: '' });
  const repo = await worker.repoOf(source);
  const lines = ['echo 1 > a', 'touch b', 'touch c', 'touch d', 'touch e', 'echo 2 > a'];
  const results = await Promise.all(lines.map((line) => worker.work(repo, line)));
  const commits = results.map(({ code }) => code.commit);
  const task = taskWith({ kind: 'merge', project: { repo }, phase: { work: null, merge: 'each' } });
  const join = (some): Promise<any> =>
    joinCommits(some, task, worker.contextWith(), { groupSize: 2 });

  const branch = await worker.publish(repo, (await join(commits.slice(0, 5))).result);
  expect(git(source, 'ls-tree', '--name-only', branch)).toMatch(/^a\nb\nc\nd\ne\nstart/);
  expect(git(source, 'log', '--format=%P', branch)).not.toMatch(/ .* /);
  expect((await join(commits)).feedback.message).toMatch(/changed .*a.* in ways that conflict/);
});

test('a commit that conflicts with those before it is left out whole, and blocks no later one', async () => {
  const source = repository({ start: '' });
  const repo = await worker.repoOf(source);
  const lines = [
    'echo 1 > a',
    'echo 2 > a; echo 2 > b; rm start',
    'echo 3 > b',
    // The second group: a folder in the place of a file, then a group's only survivor.
    'mkdir a; touch a/inner lost',
    'echo 5 > b',
    'echo "secret filter=crypt" > .gitattributes',
    // Git can merge the first of these, but its file would go in unencrypted.
    'echo 7 > secret',
    'touch last',
  ];
  const results = await Promise.all(lines.map((line) => worker.work(repo, line)));
  const commits = results.map(({ code }) => code.commit);
  const task = taskWith({ kind: 'merge', project: { repo }, phase: { work: null, merge: 'each' } });

  const { ending, leftOut } = await joinWithoutConflicts(commits, task, worker.contextWith(), {
    groupSize: 3,
  });
  expect([...leftOut]).toEqual([1, 3, 4, 6].map((at) => commits[at].id));
  const branch = await worker.publish(repo, (ending as any).result);
  expect(git(source, 'ls-tree', '-r', '--name-only', branch).split('\n')).toEqual([
    '.gitattributes',
    'a',
    'b',
    'last',
    'start',
  ]);
  expect(git(source, 'show', `${branch}:a`, `${branch}:b`)).toBe('1\n3');
  expect(git(source, 'rev-list', '--no-merges', '--count', `main..${branch}`)).toBe('4');
});
