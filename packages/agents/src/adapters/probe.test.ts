import fs from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { installedAgents, probeAgent } from './probe.ts';

const trace = tempFolder();
const program = `#!/bin/sh\n: > ${trace}/ran\n`;
const env = {
  PATH: tempFolder({ gemini: program, claude: program, codex: 'not executable' }),
  HOME: tempFolder(),
};
const agent = (kind, more = {}): any => ({
  ...{ name: 'a', kind, command: null, apiKeyEnv: null, baseUrl: null, env: {} },
  ...more,
});

test('agents are found on the PATH without being run', () => {
  expect(installedAgents(env)).toEqual(['claude-code', 'gemini']);
  expect(probeAgent(agent('gemini'), env)).toMatchObject({ detail: `${env.PATH}/gemini` });
  expect(fs.readdirSync(trace)).toEqual([]);
});

test.each([
  [agent('codex'), /npm install -g @openai\/codex/],
  [agent('claude-code', { command: `${trace}/claude` }), /no program at/],
  [agent('openai', { apiKeyEnv: 'MY_KEY' }), /Set MY_KEY/],
  [agent('acp', { command: 'goose acp' }), /"goose" is not on the PATH/],
])('an agent that is not usable names the fix (%#)', (definition, reason) => {
  expect(probeAgent(definition, env)).toEqual({
    usable: false,
    reason: expect.stringMatching(reason),
  });
});

test.each(['cd x && make', 'A=1 agent', './agent.sh', '"$HELIX_PROJECT_DIR/agent"', 'echo hi'])(
  'the shell line %s gets the benefit of the doubt',
  (command) => expect(probeAgent(agent('command', { command }), env).usable).toBe(true),
);

test('no sign of a login is a warning', () => {
  const claude = agent('claude-code');
  expect(probeAgent(claude, env)).toMatchObject({ warning: expect.stringContaining('sign in') });
  expect(probeAgent(claude, { ...env, ANTHROPIC_API_KEY: 'k' })).toMatchObject({ warning: null });
});
