import {
  commandAgent,
  helixForFile,
  mustRun,
  readOutput,
  tempFolder,
  tempProject,
} from '../support/index.ts';

const helix = await helixForFile();

test('an agent is told of a conflict to settle, and a reviewer gets the diff', async () => {
  const repo = tempFolder({ 'pins.h': 'none\n' });
  const git = (...args) =>
    mustRun(['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
      cwd: repo,
      env: helix.env,
    });
  await git('init', '-q');
  await git('add', '.');
  await git('commit', '-qm', 'Start');
  const files = commandAgent('cat > output/prompt; echo both > pins.h');
  const project = tempProject(
    [
      { id: 'left', depends_on: [], run: 'echo left > pins.h' },
      { id: 'right', depends_on: [], run: 'echo right > pins.h' },
      { id: 'join', depends_on: ['left', 'right'], prompt: 'Join them.' },
      { id: 'review', depends_on: 'join', type: 'review', prompt: 'Review it.', gates: [] },
    ],
    files,
  );

  const job = await helix.run(project, { flags: ['--repo', repo] });

  expect(readOutput(project, 'join', 'prompt')).toMatch(
    /Merge conflicts.*\nopen pins.h\n.*git add PATH/s,
  );
  expect(readOutput(project, 'review', 'prompt')).toContain('-none\n+both');
  expect(await git('ls-tree', '-r', '--name-only', `helix/${job.job_id}`)).toBe('pins.h\n');
});
