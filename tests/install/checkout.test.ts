// scripts/helix in a fresh clone. The tests follow one clone from its first command on.
import fs from 'node:fs';
import path from 'node:path';
import {
  cleanEnvironment,
  createHelix,
  findProgram,
  freshClone,
  pathWithout,
  readLines,
  readOutput,
  readText,
  runProgram,
  tempFolder,
  writeFiles,
} from '../support/index.ts';

const ENTRY = 'packages/cli/src/helix.entry.ts';
/** Less than the hook's own limit, so that a command that hangs fails with its output. */
const FIRST_RUN_MS = 420_000;
let clone, script, quickstart, firstRuns;

beforeAll(async () => {
  clone = await freshClone();
  script = path.join(clone, 'scripts/helix');
  quickstart = path.join(clone, 'examples/quickstart');
  const first = () => runProgram([script, '--version'], { timeoutMs: FIRST_RUN_MS });
  firstRuns = await Promise.all([first(), first()]);
}, FIRST_RUN_MS + 120_000);

const version = (program = script) =>
  runProgram([program, '--version'], { env: cleanEnvironment() });
const quietVersion = () => ({
  code: 0,
  stdout: `${JSON.parse(readText(clone, 'package.json')).version}\n`,
  stderr: '',
});

test('two first commands share one install and build, and keep standard output clean', () => {
  const { code, stdout } = quietVersion();
  expect(firstRuns).toMatchObject([
    { code, stdout },
    { code, stdout },
  ]);
  const said = firstRuns.map((run) => run.stderr).join('');
  expect(said.match(/^helix: (installing|building)/gm)).toEqual([
    'helix: installing',
    'helix: building',
  ]);
  expect(fs.existsSync(path.join(clone, 'node_modules/jest'))).toBe(false);
});

test('it works through a chain of links, with an empty HOME', async () => {
  const folder = fs.realpathSync(tempFolder({ 'a b/keep': '' }));
  fs.symlinkSync(script, path.join(folder, 'absolute'));
  fs.symlinkSync('../absolute', path.join(folder, 'a b/helix'));
  expect(await version(path.join(folder, 'a b/helix'))).toEqual(quietVersion());
});

test('a new date alone builds nothing', async () => {
  fs.utimesSync(path.join(clone, ENTRY), new Date(), new Date());
  expect(await version()).toEqual(quietVersion());
});

test('a broken source stops the command and leaves the last build in place', async () => {
  const [source, built] = [readText(clone, ENTRY), readText(clone, 'dist/helix.js')];
  writeFiles(clone, { [ENTRY]: 'const = ;' });
  const outcome = await version();
  writeFiles(clone, { [ENTRY]: source });

  expect(outcome).toMatchObject({ code: 4, stdout: '', stderr: expect.stringContaining(ENTRY) });
  expect(readText(clone, 'dist/helix.js')).toBe(built);
});

test('an edit is built, and the chunks that running services may yet load stay', async () => {
  const file = 'packages/project/src/installation.ts';
  const [source, id] = [readText(clone, file), readText(clone, 'dist/build-id')];
  const before = fs.readdirSync(path.join(clone, 'dist'));

  writeFiles(clone, { [file]: `${source}globalThis.edited = true;\n` });
  expect((await version()).stderr).toContain('building');
  const after = fs.readdirSync(path.join(clone, 'dist'));
  expect(after).toEqual(expect.arrayContaining(before));
  expect(after.length).toBeGreaterThan(before.length);
  expect(readText(clone, 'dist/build-id')).not.toBe(id);

  writeFiles(clone, { [file]: source });
  await version();
  expect(readText(clone, 'dist/build-id')).toBe(id);
});

test("the bundle loads serialport's native module from dist/", async () => {
  const entry = 'packages/instruments/src/probe.entry.ts';
  const probe =
    "import('serialport').then(() => console.log(process.report.getReport().sharedObjects));";
  writeFiles(clone, { [entry]: probe });
  await version();
  const { stdout, stderr } = await runProgram([process.execPath, 'dist/probe.js'], { cwd: clone });
  fs.rmSync(path.join(clone, entry));
  await version();

  expect(stderr).toBe('');
  expect(stdout).toMatch(/dist\/serialport\/prebuilds\/.*\.node/);
});

test('config/env.sh sets variables, and what it prints stays off standard output', async () => {
  const token = 'a-token-from-env-sh-0123456789abcdef';
  writeFiles(clone, { 'config/env.sh': `echo hello\nHELIX_TOKEN=${token}\n` });
  const outcome = await runProgram([script, 'token'], { env: cleanEnvironment() });
  fs.rmSync(path.join(clone, 'config/env.sh'));
  expect(outcome).toEqual({ code: 0, stdout: `${token}\n`, stderr: 'hello\n' });
});

describe('with no Redis', () => {
  const INSTALLERS = ['apt-get', 'dnf', 'pacman', 'apk', 'brew', 'micromamba', 'mamba', 'conda'];

  /** The installer is a stand-in, since a test must not change the machine. The Redis is real. */
  async function machineWith(installer, { works = true } = {}) {
    const redis = findProgram('redis-server') ?? findProgram('valkey-server');
    const bin = tempFolder();
    const effect = works ? `ln -sf '${redis}' '${bin}/redis-server'` : 'exit 1';
    writeFiles(bin, {
      sudo: '#!/bin/sh\n[ "$1" != -n ] || shift\nexec "$@"\n',
      [installer]: `#!/bin/sh\necho "$*" | tee -a '${bin}/calls'\n${effect}\n`,
    });
    const rest = pathWithout(
      ['redis-server', 'valkey-server', ...INSTALLERS],
      cleanEnvironment().PATH,
    );
    const helix = await createHelix({ PATH: `${bin}:${rest}` }, [script]);
    return { helix, calls: () => readLines(bin, 'calls') };
  }

  test('run installs it, says so, and runs the quickstart', async () => {
    const { helix, calls } = await machineWith('apt-get');
    const { stdout, stderr } = await helix.cli(['run', quickstart, '--json']);
    await helix.down();

    expect(stderr).toContain('Redis is missing; installing it with apt-get');
    expect(calls().at(-1)).toMatch(/^install .*redis-server$/);
    expect(JSON.parse(stdout).status).toBe('completed');
    expect(readOutput(quickstart, 'demo', 'corrected.txt')).toContain('apples to the harbour');
  });

  test.each(['dnf', 'pacman', 'apk', 'brew'])('validate gets it ready with %s', async (name) => {
    const { helix, calls } = await machineWith(name);
    expect((await helix.cli(['validate', quickstart])).code).toBe(0);
    expect(calls()).toEqual([expect.stringMatching(/ valkey$/)]);
  });

  test('a user with no sudo gets Valkey from conda-forge, and apt is not tried', async () => {
    const bin = tempFolder();
    const redis = findProgram('redis-server') ?? findProgram('valkey-server');
    writeFiles(bin, {
      id: '#!/bin/sh\necho 1000\n',
      'apt-get': '#!/bin/sh\necho apt was called\n',
      micromamba: `#!/bin/sh\nmkdir -p "$5/bin" && ln -s '${redis}' "$5/bin/valkey-server"\n`,
    });
    const absent = ['redis-server', 'valkey-server', 'sudo', ...INSTALLERS];
    const env = cleanEnvironment({
      PATH: `${bin}:${pathWithout(absent, cleanEnvironment().PATH)}`,
    });
    const { stderr } = await runProgram([script, 'validate', quickstart], { env });
    const link = path.join(clone, '.cache/bin/valkey-server');
    const installed = fs.realpathSync(link);
    fs.rmSync(link);

    expect(installed).toBe(fs.realpathSync(redis));
    expect(stderr.trimEnd().split('\n')).toEqual([
      'helix: Redis is missing; apt-get needs root, and there is no sudo',
      expect.stringContaining('installing valkey-server from conda-forge with micromamba'),
    ]);
  });

  test('bubblewrap is installed like it', async () => {
    const bin = tempFolder();
    writeFiles(bin, {
      sudo: '#!/bin/sh\n[ "$1" != -n ] || shift\nexec "$@"\n',
      dnf: `#!/bin/sh\necho "$*" > '${bin}/calls'\nln -s '${findProgram('bwrap')}' '${bin}/bwrap'\n`,
    });
    const rest = pathWithout(['bwrap', ...INSTALLERS], cleanEnvironment().PATH);
    const helix = await createHelix({ PATH: `${bin}:${rest}`, HELIX_SANDBOX: 'required' }, [
      script,
    ]);
    const { code } = await helix.cli(['run', quickstart]);
    await helix.down();
    expect([code, readLines(bin, 'calls')]).toEqual([0, ['install -y bubblewrap']]);
  });

  test('bubblewrap is tried again only once there is another installer', async () => {
    const bin = tempFolder({ id: '#!/bin/sh\necho 1000\n' });
    const rest = pathWithout(['bwrap', 'sudo', ...INSTALLERS], cleanEnvironment().PATH);
    const env = cleanEnvironment({ PATH: `${bin}:${rest}`, HELIX_SANDBOX: 'auto' });
    const start = () => runProgram([script, 'run', 'no-such-project'], { env });
    await start();
    writeFiles(bin, { micromamba: `#!/bin/sh\necho "$*" >> '${bin}/calls'\nexit 1\n` });
    await start();
    await start();
    expect(readLines(bin, 'calls')).toEqual([expect.stringMatching(/ bubblewrap$/)]);
  });

  test('a command that has no use for it installs nothing', async () => {
    const { helix, calls } = await machineWith('apt-get');
    for (const args of [['--version'], ['token'], ['run', '--help'], ['down']]) {
      expect((await helix.cli(args)).code).toBe(0);
    }
    await helix.cli(['jobs'], { env: { HELIX_URL: helix.url } });
    expect(calls()).toEqual([]);
  });

  test('if it cannot be installed, validate tries once and run names the remedy', async () => {
    const { helix, calls } = await machineWith('pacman', { works: false });
    expect((await helix.cli(['validate', quickstart])).code).toBe(0);
    expect((await helix.cli(['validate', quickstart])).code).toBe(0);
    expect(calls()).toHaveLength(1);

    const { code, stderr } = await helix.cli(['run', quickstart]);
    expect(code).toBe(4);
    expect(stderr).toContain('HELIX_REDIS_URL');
  });
});
