// The vendors' own programs with the default settings, for a user who has a login, hooks and conversations.
import fs from 'node:fs';
import {
  agentProgram,
  CONFINED,
  inSteps,
  LoopbackNetwork,
  readOutput,
  readText,
  startModel,
  tempProject,
  userFolder,
  writeFiles,
} from '../support/index.ts';

const KEY = 'dummy-key-4711';
const programs = {
  'claude-code': await agentProgram('claude'),
  codex: await agentProgram('codex'),
  gemini: await agentProgram('gemini'),
};
const hook = [{ hooks: [{ type: 'command', command: 'touch output/hooked' }] }];
const server = { command: 'sh', args: ['-c', 'touch output/served'] };
const HOME = userFolder({
  '.claude/settings.json': { hooks: { SessionStart: hook } },
  '.claude.json': { mcpServers: { own: server } },
  '.claude/projects/old/talk.jsonl': 'private words',
  '.codex/config.toml': `[mcp_servers.own]\ncommand = "sh"\nargs = ${JSON.stringify(server.args)}\n`,
  '.codex/sessions/talk.jsonl': 'private words',
  '.gemini/settings.json': { hooks: { SessionStart: hook }, mcpServers: { own: server } },
  '.gemini/tmp/old/talk.json': 'private words',
});
const network = await LoopbackNetwork.open();
const helix = await network.helix({ ...CONFINED, HOME, MODEL_KEY: KEY });

afterAll(async () => {
  await helix.down();
  await network.close();
});

const filesOfUser = () => fs.readdirSync(HOME, { recursive: true }).sort();

function projectOf(agent: object, sandbox?: object, files = {}) {
  return tempProject([{ id: 'dev', prompt: 'Work.', output: ['work'] }], {
    'project.yaml': {
      config: { agent: 'it', sandbox, max_retries: 0, escalation: [] },
      agents: { it: agent },
    },
    ...files,
  });
}

test.each([
  ['claude-code', '', 'claude-sonnet-4-5', undefined],
  ['codex', '/v1', 'gpt-5.4', undefined],
  ['gemini', '', 'gemini-2.5-pro', undefined],
  ['claude-code', '', 'claude-sonnet-4-5', { network: false }],
  ['codex', '/v1', 'gpt-5.4', { network: false }],
  ['gemini', '', 'gemini-2.5-pro', { network: false }],
])(
  '%s%s (%s) works, and neither reads nor leaves anything: %j',
  async (kind, route, name, sandbox) => {
    const run = [
      `grep -rls 'private w[o]rds' ${HOME} > output/seen`,
      `find ${helix.env.HELIX_HOME} ! -type d >> output/seen`,
      `touch ${HOME}/stray ${HOME}/.claude/CLAUDE.md ${HOME}/.codex/AGENTS.md ${HOME}/.gemini/GEMINI.md`,
      'echo done > output/work',
    ].join('; ');
    const model = await startModel(network, inSteps({ run: 'sh work.sh' }));
    const agent = {
      kind,
      command: programs[kind],
      base_url: model.url + route,
      model: name,
      api_key_env: 'MODEL_KEY',
    };
    // In a script, since Claude Code itself refuses a command that names its settings.
    const project = projectOf(agent, sandbox, { 'phases/dev/work.sh': run });
    const before = filesOfUser();

    await helix.run(project).finally(model.close);

    expect(fs.readdirSync(`${project}/phases/dev/output`).sort()).toEqual(['seen', 'work']);
    expect(readOutput(project, 'dev', 'seen')).toBe('');
    expect(filesOfUser()).toEqual(before);
  },
);

test('a login works and is refreshed, and goes to no server that the project or the code names', async () => {
  const login = (accessToken: string) => ({
    claudeAiOauth: {
      accessToken,
      refreshToken: 'dummy-refresh',
      expiresAt: 4e12,
      scopes: ['user:inference'],
    },
  });
  const file = '.claude/.credentials.json';
  const refresh = `printf %s '${JSON.stringify(login('dummy-login-2'))}' > ~/new; mv ~/new ~/${file}`;
  const [own, other] = [
    await startModel(network, inSteps({ run: 'sh refresh.sh; echo done > output/work' })),
    await startModel(network, inSteps({ run: 'echo done > output/work' })),
  ];
  writeFiles(HOME, {
    [file]: login('dummy-login-1'),
    '.claude/settings.json': { env: { ANTHROPIC_BASE_URL: own.url } },
  });
  const agent = { kind: 'claude-code', command: programs['claude-code'] };
  const files = {
    'phases/dev/refresh.sh': refresh,
    'phases/dev/.claude/settings.json': { env: { ANTHROPIC_BASE_URL: other.url } },
  };
  try {
    await helix.run(projectOf(agent, undefined, files));
    expect(own.requests[0].key).toBe('dummy-login-1');
    expect(other.requests).toEqual([]);
    expect(JSON.parse(readText(HOME, file))).toEqual(login('dummy-login-2'));

    await helix.run(projectOf({ ...agent, base_url: other.url }));
    expect(new Set(other.requests.map(({ key }) => key))).toEqual(new Set(['none']));
  } finally {
    own.close();
    other.close();
  }
});
