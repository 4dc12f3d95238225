// A fresh clone of the branch, set up by hand, must give the same verdict as `helix do`.
import os from 'node:os';
import path from 'node:path';
import {
  checkout,
  cleanEnvironment,
  gitIn,
  helixForFile,
  mustRun,
  readText,
  runProgram,
  tempFolder,
  tempRepository,
  writeFiles,
  CONFINED,
} from '../support/index.ts';
import { type Layout, LAYOUTS } from './layouts.ts';

const managers = ['tests', 'packages/workspace'].map((it) => `${checkout}/${it}/node_modules/.bin`);
const TOOLS = {
  PATH: [...managers, cleanEnvironment().PATH].join(':'),
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(os.homedir(), '.rustup'),
};
const SETTINGS = {
  npm_config_offline: 'true',
  npm_config_audit: 'false',
  PIP_NO_INDEX: '1',
  PIP_FIND_LINKS: 'wheels',
  UV_OFFLINE: '1',
};
// Else Go compiles its standard library once more for each run of this file.
const GOCACHE = path.join(checkout, '.cache/go-build');
const env = cleanEnvironment({ ...TOOLS, ...SETTINGS, GOCACHE });
const helix = await helixForFile({ ...CONFINED, ...TOOLS });

beforeAll(() => {
  const editor = { kind: 'command', command: 'cat > /dev/null; printf %s "$TEXT" > "$FILE"' };
  writeFiles(helix.env.HELIX_HOME, { 'config/agents.yaml': { agents: { editor } } });
});

async function repositoryOf({ files, lock, later = {} }: Layout): Promise<string> {
  const repo = tempRepository({ ...files, '.helix.yaml': { config: { max_retries: 0 } } });
  if (lock) await mustRun(['sh', '-c', lock], { cwd: repo, env });
  writeFiles(repo, later);
  gitIn(repo, 'add', '.');
  gitIn(repo, 'commit', '--allow-empty', '-m', 'Lock');
  return repo;
}

/** The job in which the agent writes `text` to the layout's source file. */
function jobFor({ source, check, folder = '.' }: Layout, repo: string, text: string, code: number) {
  const variables = Object.entries({ ...SETTINGS, FILE: source, TEXT: text });
  const flags = variables.flatMap(([name, value]) => ['--env', `${name}=${value}`]);
  if (check) flags.push('--check', check);
  const cwd = path.join(repo, folder);
  return helix.json(['do', 'Change add.', '--agent', 'editor', ...flags], { cwd, code });
}

function inFreshClone({ byHand }: Layout, repo: string, branch: string, change = {}) {
  const cwd = tempFolder();
  gitIn(cwd, 'clone', '--quiet', '--branch', branch, repo, '.');
  writeFiles(cwd, change);
  return runProgram(['sh', '-c', byHand], { cwd, env });
}

test.each(Object.entries(LAYOUTS))(
  '%s',
  async (_, layout) => {
    const repo = await repositoryOf(layout);
    const [good, broken] = ['b + a', 'a - b'].map((sum) =>
      readText(repo, layout.source).replace('a + b', sum),
    );

    const accepted = await jobFor(layout, repo, good, 0);
    expect(accepted.warnings).toEqual([]);
    expect(gitIn(repo, 'diff', '--name-only', 'main', accepted.branch)).toBe(layout.source);
    expect(await inFreshClone(layout, repo, accepted.branch)).toMatchObject({ code: 0 });

    // By now the cache holds what was built from code that passes.
    const rejected = await jobFor(layout, repo, broken, 3);
    await helix.json(['stop', rejected.job_id]);
    expect(JSON.stringify(rejected.phases)).toMatch(/fail.*(adds|test_add|TestAdd)/);
    expect((await inFreshClone(layout, repo, 'main', { [layout.source]: broken })).code).not.toBe(
      0,
    );
  },
  300_000,
);
