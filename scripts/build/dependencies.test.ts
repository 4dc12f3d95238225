// npx is a stand-in here, since the real one can't be made to hang. tests/install/ runs the real one.
import { readLines, tempFolder } from '../../tests/support/folders.ts';
import { Daemon, isAlive, runProgram } from '../../tests/support/processes.ts';
import { waitFor } from '../../tests/support/waiting.ts';

const dependencies = new URL('dependencies.mjs', import.meta.url).href;
const HANG = 'sleep 1000 & echo $! >>"$NOTES/pids"; wait';
const PATIENT = 100_000;

/** An npx that does `first` when it is told to prefer its cache, and `second` otherwise. */
function installer({ first, second, silences = [PATIENT, PATIENT] }) {
  const npx = `#!/bin/sh\nif [ "$2" = --prefer-offline ]; then ${first}; else ${second}; fi\n`;
  const folder = tempFolder({ npx });
  const tries = [
    { npxFlags: ['--prefer-offline'], silenceMs: silences[0] },
    { npxFlags: [], silenceMs: silences[1] },
  ];
  const script = `
    import { installWith } from ${JSON.stringify(dependencies)};
    await installWith('pnpm@1', [], ${JSON.stringify(tries)});`;
  const argv = [process.execPath, '--input-type=module', '--eval', script];
  const env = { PATH: `${folder}:${process.env.PATH}`, NOTES: folder };
  return { argv, env, run: () => runProgram(argv, { env }), pids: () => readLines(folder, 'pids') };
}

test('an installer that hangs is killed with its children, and run again', async () => {
  const { run, pids } = installer({
    first: `trap '' TERM; echo Done; ${HANG}`,
    second: 'echo Up to date',
    silences: [3000, PATIENT],
  });

  expect(await run()).toEqual({
    code: 0,
    stdout: '',
    stderr: 'Done\nhelix: pnpm@1 printed nothing for 3 s; trying again\nUp to date\n',
  });
  expect(pids()).toHaveLength(1);
  await waitFor('its child to end', () => !pids().some(isAlive));
});

test('an installer that keeps talking may take as long as it needs', async () => {
  const { run } = installer({
    first: 'for step in $(seq 30); do echo . >&2; sleep 0.2; done',
    second: 'exit 1',
    silences: [5000, PATIENT],
  });
  expect(await run()).toEqual({ code: 0, stdout: '', stderr: '.\n'.repeat(30) });
});

test('what the cache cannot give is asked of the registry', async () => {
  const { run } = installer({ first: 'exit 1', second: 'echo "$*"' });
  expect(await run()).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/trying again\n--yes pnpm@1 install\n$/),
  });
});

test.each([
  ['fails', 'exit 1', PATIENT, 'pnpm@1 could not install the dependencies.'],
  ['hangs', HANG, 500, 'pnpm@1 printed nothing for 0.5 s.'],
])('a last try that %s is an error', async (_, second, silenceMs, message) => {
  const { run } = installer({ first: 'exit 1', second, silences: [PATIENT, silenceMs] });
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});

test('a missing npx is named', async () => {
  const { argv } = installer({ first: ':', second: ':' });
  const { stderr } = await runProgram(argv, { env: { PATH: tempFolder() } });
  expect(stderr).toContain('npx could not be started (ENOENT)');
});

test('an interrupted build takes the installer with it', async () => {
  const { argv, env, pids } = installer({
    first: 'echo $$ >>"$NOTES/pids"; echo Started; exec sleep 1000',
    second: 'echo Again',
  });
  const build = new Daemon(argv, env);
  await build.start(() => build.log);
  await build.stop('SIGINT');

  await waitFor('the installer to end', () => !isAlive(pids()[0]));
  expect(build.log).toBe('Started\n');
});
