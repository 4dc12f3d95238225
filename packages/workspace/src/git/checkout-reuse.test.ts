import { openWorkspace } from '../open-workspace.ts';
import { repository, repoWorker } from '../testing/repositories.ts';
import { folderWith, sh, taskWith } from '../testing/tasks.ts';
import { CheckoutReuse } from './checkout-reuse.ts';

const worker = await repoWorker();
const repo = await worker.repoOf(repository({ 'src/a': 'one\n', 'output/own': '' }));
const { code } = await worker.work(repo, 'echo two > b; ln -s b link');

const LOOK = `find . -name .git -prune -o -print | LC_ALL=C sort | xargs ls -dl | cut -c1-10
  find . -name .git -prune -o -print | LC_ALL=C sort; cat src/a b; git diff-files; git for-each-ref`;

let checks = 0;

/** Runs a line as a gate would. `file` tells one checkout of the code from another. */
async function check(shelf, line, { output = {}, setup = null, of = code, ...more } = {}) {
  const result = { code: of, tree: await worker.tree(output) };
  const task = taskWith({ kind: 'check', project: { repo, setup }, result });
  const context = worker.contextWith({ scratch: `${shelf}/${++checks}`, ...more });
  const reuse = new CheckoutReuse(task.jobId, context);
  const { workspace }: any = await openWorkspace(task, context, { reuse });
  await workspace.prepareTree();
  return reuse.during(async () => ({
    file: await sh(workspace, 'ls -i src/a'),
    said: await sh(workspace, line),
  }));
}

const fresh = (await check(folderWith(), LOOK)).said;

test('an untouched checkout goes to the next check, without the output, set-up and .git of the last', async () => {
  const shelf = folderWith();
  const setup = { run: 'mkdir deps; touch src/made', key: [] };
  // A set-up that is not cached yet touches every file, to learn which it reads.
  await check(folderWith(), 'true', { setup });
  const first = await check(shelf, 'git tag mine; git rm -q --cached b; touch deps/cache input/x', {
    output: { mine: 'x' },
    setup,
  });
  expect(await check(shelf, LOOK)).toEqual({ file: first.file, said: fresh });
  expect(await check(shelf, LOOK)).toEqual({ file: first.file, said: fresh });
});

test('a checkout goes to one check at a time, and only to one of the same code', async () => {
  const shelf = folderWith();
  const { file } = await check(shelf, 'true');
  const other = await check(shelf, 'ls', { of: { commit: code.start, start: code.start } });
  expect(other.file).not.toBe(file);
  const both = await Promise.all([check(shelf, 'sleep 0.2'), check(shelf, 'sleep 0.2')]);
  expect(both.filter((it) => it.file === file)).toHaveLength(1);
});

test('a task that was stopped hands nothing on', async () => {
  const shelf = folderWith();
  const first = await check(shelf, 'true', { signal: AbortSignal.abort() });
  expect((await check(shelf, 'true')).file).not.toBe(first.file);
});

test.each([
  ['touch -r b .git/time; echo 2wo > b; touch -r .git/time b', true],
  ['mkdir -p src/cache/.git empty; touch src/cache/x new', true],
  ['rm link; mkdir link', true],
  ['ln b ../second-name', true],
  ['chmod 600 b', true],
  ['chmod 700 src', false],
  ['chmod 700 .', false],
  ['mv src .git/src; ln -s .git/src src', false],
])('after `%s` the next check finds what a new checkout has', async (line, keepsSource) => {
  const shelf = folderWith();
  const first = await check(shelf, line);
  const second = await check(shelf, LOOK);
  expect([second.said, second.file === first.file]).toEqual([fresh, keepsSource]);
  expect(await check(shelf, LOOK)).toEqual(second);
});

test('a file that the set-up has rewritten is not handed on', async () => {
  const shelf = folderWith();
  const setup = { run: 'echo more >> b', key: [] };
  await check(shelf, 'true', { setup });
  expect((await check(shelf, 'cat b', { setup })).said).toBe('two\nmore');
});
