// These use the caller's npm settings and registry, as a user's install would.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  copyExample,
  createHelix,
  DOWNLOAD_TEST_MS,
  freshClone,
  mustDownload,
  readOutput,
  readText,
  tempFolder,
} from '../support/index.ts';

/** What pnpm tells the scripts that it runs would make `prepare` think that pnpm is installing. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_user_agent$/i.test(name)),
);
const npm = (args, cwd) =>
  mustDownload(['npm', ...args, '--prefer-offline', '--no-audit', '--no-fund'], { cwd, env });

const INSTALLS = {
  async locally(source) {
    const folder = tempFolder({ 'package.json': { private: true } });
    await npm(['install', source], folder);
    return path.join(folder, 'node_modules/.bin/helix');
  },
  async globally(source) {
    const prefix = tempFolder();
    await npm(['install', '--global', '--prefix', prefix, source], tempFolder());
    return path.join(prefix, 'bin/helix');
  },
};

async function expectQuickstartToRun(program) {
  const helix = await createHelix({}, [program]);
  const project = copyExample('quickstart');
  try {
    expect((await helix.run(project)).status).toBe('completed');
    expect(readOutput(project, 'demo', 'corrected.txt')).toContain('apples to the harbour');

    const board = await (await helix.fetch('/queues')).text();
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(board);
    const response = await helix.fetch(`/queues/${script}`);
    expect(response.headers.get('content-type')).toContain('javascript');
  } finally {
    await helix.down();
  }
}

describe('the tarball from npm pack', () => {
  let tarball;

  beforeAll(async () => {
    const [clone, folder] = [await freshClone(), tempFolder()];
    await npm(['pack', '--pack-destination', folder], clone);
    tarball = path.join(folder, fs.readdirSync(folder)[0]);
    fs.rmSync(clone, { recursive: true });
  }, DOWNLOAD_TEST_MS);

  test.each(['locally', 'globally'])('runs the quickstart when installed %s', async (how) => {
    const program = await INSTALLS[how](tarball);
    await expectQuickstartToRun(program);

    const notices = readText(path.dirname(fs.realpathSync(program)), 'THIRD-PARTY-NOTICES.txt');
    expect(notices).toMatch(/^bullmq [\d.]+ \(MIT\)\n\n[^]{0,200}Copyright/m);
  });
});

describe('a git URL', () => {
  test.each(['locally', 'globally'])(
    'runs the quickstart when installed %s',
    async (how) => {
      const url = `git+${pathToFileURL(await freshClone())}`;
      await expectQuickstartToRun(await INSTALLS[how](url));
    },
    DOWNLOAD_TEST_MS,
  );
});
