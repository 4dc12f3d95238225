import {
  git,
  repository,
  repoWorker,
} from '../../../../packages/workspace/src/testing/repositories.ts';
import { taskWith } from '../../../../packages/workspace/src/testing/tasks.ts';
import { joinCommits } from './join-commits.ts';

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
