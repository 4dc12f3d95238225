import fs from 'node:fs';
import { gitIn, tempRepository } from '../support/repositories.ts';
import {
  helixForFile,
  readLines,
  readOutput,
  readText,
  tempFolder,
  tempProject,
  waitFor,
  writeFiles,
} from '../support/index.ts';

const helix = await helixForFile();

/** A project whose one phase notes each of its runs, and whose notices are kept. */
function traced(settings: object, run = 'echo more >> a') {
  const trace = tempFolder();
  const notify = [{ command: `cat >> ${trace}/notices` }];
  const project = tempProject([{ id: 'a', run: `${run}; echo ran >> ${trace}/runs` }], {
    'project.yaml': { ...settings, config: { notify } },
  });
  const notice = () =>
    waitFor('a notice', () => fs.existsSync(`${trace}/notices`) && readText(trace, 'notices'));
  return { project, notice, runs: () => readLines(trace, 'runs').length };
}

function refusingRemote() {
  const [repo, remote] = [tempRepository({ a: '1\n' }), tempFolder()];
  gitIn(remote, 'init', '--quiet', '--bare');
  const hook = `${remote}/hooks/pre-receive`;
  writeFiles(remote, { 'hooks/pre-receive': '#!/bin/sh\necho frozen; exit 1\n' });
  gitIn(repo, 'remote', 'add', 'origin', remote);
  return { repo, remote, allow: () => fs.rmSync(hook) };
}

test('a refused push fails the job, and --resume only pushes, though HEAD has moved', async () => {
  const { repo, remote, allow } = refusingRemote();
  const { project, notice, runs } = traced({ repo: { path: repo, push: true } });
  const failed = await helix.run(project, { code: 1 });
  const facts = { status: 'failed', delivery_error: 'push_failed', branch: failed.branch };
  expect(failed).toMatchObject({ ...facts, error: expect.stringContaining('frozen') });
  expect(JSON.parse(await notice())).toMatchObject({
    ...facts,
    text: expect.stringMatching(/has failed[^]*frozen/),
  });
  expect(readText(project, 'status.yaml')).toMatch(/^status: failed\n[^]*^error: .*frozen/m);

  gitIn(repo, 'commit', '--quiet', '--allow-empty', '--message=Later');
  await helix.run(project, { flags: ['--resume'], code: 1 });
  allow();
  const { branch, warnings } = await helix.run(project, { flags: ['--resume'] });
  expect(gitIn(remote, 'rev-parse', branch)).toBe(gitIn(repo, 'rev-parse', failed.branch));
  expect(warnings).toEqual([expect.stringContaining('The base is now')]);
  expect(runs()).toBe(1);
});

test('after a failed delivery, a changed project and --redo still run the phase', async () => {
  const { repo } = refusingRemote();
  const { project, runs } = traced({ repo: { path: repo, push: true } });
  await helix.run(project, { code: 1 });
  await helix.run(project, { flags: ['--redo', 'a'], code: 1 });
  expect(runs()).toBe(2);
  writeFiles(project, { 'phases.yaml': readText(project, 'phases.yaml').replace('more', 'new') });
  const { branch } = await helix.run(project, { flags: ['--resume'], code: 1 });
  expect(gitIn(repo, 'show', `${branch}:a`)).toBe('1\nnew');
});

test.each([
  ['has gone', 'mv REPO REPO.away', (repo) => fs.renameSync(`${repo}.away`, repo)],
  [
    'has a branch in the way',
    'git -C REPO branch helix',
    (repo) => gitIn(repo, 'branch', '-D', 'helix'),
  ],
])('a job whose repository %s has no branch until it is resumed', async (_, trouble, repair) => {
  const repo = tempRepository({ a: '1\n' });
  const run = `echo more >> a; ${trouble.replaceAll('REPO', repo)}`;
  const { project, runs } = traced({ repo: { path: repo } }, run);
  expect(await helix.run(project, { code: 1 })).toMatchObject({
    branch: null,
    delivery_error: 'branch_not_made',
  });
  repair(repo);
  const { branch } = await helix.run(project, { flags: ['--resume'] });
  expect([gitIn(repo, 'show', `${branch}:a`), runs()]).toEqual(['1\nmore', 1]);
});

test('an output that cannot be written back fails the job', async () => {
  const { project, runs } = traced({}, 'echo 1 > output/x');
  writeFiles(project, { 'phases/a': 'in the way' });
  const { code, stdout } = await helix.cli(['run', project]);
  expect([code, stdout.match(/phases\/a is a file/g).length]).toEqual([1, 1]);
  expect(readText(project, 'status.yaml')).toMatch(/^status: failed/m);
  fs.rmSync(`${project}/phases/a`);
  await helix.run(project, { flags: ['--resume'] });
  expect([readOutput(project, 'a', 'x'), runs()]).toEqual(['1\n', 1]);
});

test('a folder that takes no files does not fail a job whose whole result is its branch', async () => {
  const { project } = traced({ repo: { path: tempRepository({ a: '1\n' }) } });
  writeFiles(project, { '.helix': 'in the way' });
  expect(await helix.run(project)).toMatchObject({
    delivery_error: null,
    warnings: [expect.stringContaining('.helix is a file')],
  });
});
