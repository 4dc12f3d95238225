import * as fs from 'node:fs';
import path from 'node:path';
import { sh, testWorker } from '../testing/tasks.ts';

const { open, tree, upstream } = await testWorker();
const project = { shared: await tree({ 'lib/kept': 'kept', 'lib/edited': 'original' }) };
const [a, b] = [await upstream('a', { x: 'x' }), await upstream('b', { y: 'y' })];
const inodeOf = (file: string) => fs.statSync(file).ino;
const listing = ({ projectDir }) =>
  fs.readdirSync(projectDir, { recursive: true }).map(String).sort().join(' ');

/** Opens workspaces as one worker does for the tasks of one job. */
function worker(afterLoan = () => {}) {
  let spare = null;
  const borrow = async (use) => spare && use(spare).finally(afterLoan);
  const spares = { offer: (it) => (spare = it), borrow };
  return (task) => open({ project, ...task }, { spares });
}

test('a task takes over the untouched files of the last, and nothing else of it', async () => {
  const next = worker();
  const first = await next({ upstream: [a, b] });
  const kept = [`${first.projectDir}/lib/kept`, `${first.inputDir}/a/x`].map(inodeOf);
  await sh(first, 'echo bad | tee ../../lib/edited ../../stray notes input/a/more output/result');

  const task = { phase: { folder: 'phases/next' }, upstream: [a] };
  const second = await next(task);
  expect(listing(second)).toBe(listing(await open({ project, ...task })));
  expect(await sh(second, 'cat ../../lib/edited')).toBe('original');
  expect([`${second.projectDir}/lib/kept`, `${second.inputDir}/a/x`].map(inodeOf)).toEqual(kept);
  expect((await second.collect()).result.notes).toBeUndefined();
});

test("its own folder and output/ are new, also for the same phase's next attempt", async () => {
  const next = worker();
  const first = await next({});
  const old = [first.workDir, first.outputDir].map(inodeOf);
  const second = await next({});
  for (const folder of [second.workDir, second.outputDir])
    expect(old).not.toContain(inodeOf(folder));
});

test('it needs nothing of the last task once the loan has ended', async () => {
  const next = worker(() => fs.rmSync(path.dirname(first.projectDir), { recursive: true }));
  const first = await next({ upstream: [a] });
  const kept = inodeOf(`${first.inputDir}/a/x`);
  const second = await next({ upstream: [a] });
  expect(inodeOf(`${second.inputDir}/a/x`)).toBe(kept);
});

test('a check takes over nothing', async () => {
  const next = worker();
  const work = await next({});
  const check = await next({ kind: 'check' });
  expect(inodeOf(`${check.projectDir}/lib/kept`)).not.toBe(inodeOf(`${work.projectDir}/lib/kept`));
});

test.each([
  'cd ../..; mv phases ../elsewhere; ln -s ../elsewhere phases',
  'mv input ../../../elsewhere; ln -s ../../../elsewhere input',
  'cd ../../..; mv project elsewhere; ln -s elsewhere project',
  'cd ../../..; mkdir -p elsewhere input/taken',
  'cd ../../..; mkdir elsewhere; chmod 700 project',
  'cd ../../..; mkdir elsewhere; rm -r project',
])('after `%s` the next task gets a new copy, and no link is followed', async (line) => {
  const next = worker();
  const first = await next({ upstream: [a] });
  const elsewhere = { projectDir: first.projectDir.replace(/project$/, 'elsewhere') };
  await sh(first, line);
  const before = listing(elsewhere);

  const second = await next({ upstream: [b] });
  expect(listing(second)).toBe(listing(await open({ project, upstream: [b] })));
  expect(listing(elsewhere)).toBe(before);
});
