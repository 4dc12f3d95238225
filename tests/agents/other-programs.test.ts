// opencode and goose state no usage while they work, and keep their sessions in a database with the user's own.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  acpProgram,
  CONFINED,
  LoopbackNetwork,
  startModel,
  tempProject,
  TOKENS,
  waitFor,
  userFolder,
} from '../support/index.ts';

const HOME = userFolder();
const KEY = 'dummy-key-4711';
const REPLY = TOKENS.input + TOKENS.output + 30_000;
const PROGRAMS = {
  opencode: {
    path: await acpProgram('opencode'),
    command: 'run',
    tool: 'bash',
    database: `${HOME}/.local/share/opencode/opencode.db`,
    env(url: string) {
      const scripted = {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${url}/v1`, apiKey: KEY },
        models: { small: {} },
      };
      const config = { model: 'scripted/small', provider: { scripted } };
      return {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      };
    },
  },
  goose: {
    path: await acpProgram('goose'),
    command: 'run -i -',
    tool: 'shell',
    database: `${HOME}/.local/share/goose/sessions/sessions.db`,
    env: (url: string) => ({
      GOOSE_PROVIDER: 'openai',
      GOOSE_MODEL: 'small',
      GOOSE_DISABLE_KEYRING: '1',
      GOOSE_CONTEXT_LIMIT: '1000000',
      OPENAI_HOST: url,
      OPENAI_API_KEY: KEY,
    }),
  },
};

const network = await LoopbackNetwork.open();
const helix = await network.helix({ ...CONFINED, HOME });
const models = [];

afterAll(async () => {
  for (const model of models) model.close();
  await helix.down();
  await network.close();
});

/** Its model takes five steps, and answers with the sixth reply. `replies` has others, by their numbers. */
async function projectOf(name, kind, config, { pause = '0.3', replies = {}, then = '' } = {}) {
  const program = PROGRAMS[name];
  const seen = { replies: 0, lastRequest: '' };
  const model = await startModel(network, ({ body, text }) => {
    if (!body.tools?.length) return { text: 'A title' };
    seen.lastRequest = text;
    if (replies[++seen.replies]) return { ...replies[seen.replies], thinks: 30_000 };
    if (seen.replies === 6) return { text: 'Done.', thinks: 30_000 };
    const command = `echo step-${seen.replies}; sleep ${pause}`;
    return { tool: program.tool, input: { command, description: 'A step' }, thinks: 30_000 };
  });
  models.push(model);
  const agent = {
    kind,
    command: `${program.path} ${kind === 'acp' ? 'acp' : program.command} ${then}`,
    env: program.env(model.url),
    state_folders: config.sandbox ? [`~/.local/share/${name}`] : [],
  };
  const project = tempProject([{ id: 'dev', prompt: `Work by ${kind}.` }], {
    'project.yaml': { config: { agent: 'it', ...config }, agents: { it: agent } },
  });
  return { project, seen };
}

/** The rows of the program's database and the other files in the user's home that have the prompt. */
function leftInHome(name): string[] {
  const files = spawnSync('grep', ['-rlaF', '--exclude=*.db*', 'Work by acp.', HOME]).stdout;
  const dump = `import os, sqlite3, sys
if os.path.exists(sys.argv[1]): print(*sqlite3.connect(sys.argv[1]).iterdump(), sep="\\n")`;
  const rows = execFileSync('python3', ['-c', dump, PROGRAMS[name].database], { encoding: 'utf8' });
  return [
    ...String(files).split('\n').filter(Boolean),
    ...rows.split('\n').filter((row) => row.includes('Work by acp.')),
  ];
}

const CASES = ['opencode', 'goose'].flatMap((name) =>
  ['acp', 'command'].flatMap((kind) => [true, false].map((sandbox) => ({ name, kind, sandbox }))),
);

test.each(CASES)(
  '$name as $kind keeps to a budget, and goes on (sandbox: $sandbox)',
  async ({ name, kind, sandbox }) => {
    const { project, seen } = await projectOf(name, kind, { sandbox, budget: { tokens: 20_000 } });
    const { job_id: id, cost } = await helix.run(project, { code: 3 });
    const before = seen.replies;
    expect(before).toBeLessThanOrEqual(3);
    expect([REPLY, 2 * REPLY]).toContain(cost.tokens);

    await helix.json(['resume', id, '--budget-tokens', '1000000']);
    const job = await helix.json(['wait', id]);
    expect(job.cost.tokens - cost.tokens).toBe((6 - before) * REPLY);
    expect(seen.lastRequest.includes('step-1')).toBe(kind === 'acp');
    expect(leftInHome(name)).toEqual([]);
  },
  180_000,
);

test('goose deletes the session of a job that is stopped', async () => {
  const { project, seen } = await projectOf('goose', 'acp', { sandbox: false }, { pause: '600' });
  const { job_id: id } = await helix.json(['run', project, '--background']);
  await waitFor('its first reply', () => seen.replies === 1);
  expect(leftInHome('goose')).not.toEqual([]);
  await helix.json(['stop', id]);
  await waitFor('the deletion', () => leftInHome('goose').length === 0);
});

test("goose deletes its subagent's session too", async () => {
  const delegation = { tool: 'delegate', input: { instructions: 'Work by acp.' } };
  const replies = { 1: delegation, 3: { text: 'My part is done.' } };
  const { project } = await projectOf('goose', 'acp', { sandbox: false }, { replies });
  expect((await helix.run(project)).cost.tokens).toBe(6 * REPLY);
  expect(leftInHome('goose')).toEqual([]);
});

test('a command is charged once for the replies that opencode copies into a fork', async () => {
  const then = `&& echo Again | ${PROGRAMS.opencode.path} run --continue --fork`;
  const replies = { 2: { text: 'Half is done.' } };
  const { project } = await projectOf('opencode', 'command', { sandbox: false }, { replies, then });
  expect((await helix.run(project)).cost.tokens).toBe(6 * REPLY);
});
