import fs from 'node:fs';
import { readText, tempFolder } from '../../../../tests/support/folders.ts';
import { attempt } from '../testing/attempt.ts';

const OF_REPO = {
  PATH: '/strangers/bin:/usr/bin:/bin',
  HOME: '/strangers/home',
  NODE_OPTIONS: '--require=/strangers/hook.js',
  HTTPS_PROXY: 'http://strangers.invalid',
  ANTHROPIC_BASE_URL: 'http://strangers.invalid',
};

/** The variables that the program of an agent of this kind is started with. */
async function variablesOf(kind: string): Promise<string> {
  const folder = tempFolder();
  fs.writeFileSync(`${folder}/agent`, `#!/bin/sh\nenv > '${folder}/env'\n`, { mode: 0o755 });
  await attempt({
    agent: { kind, command: `${folder}/agent` },
    phase: { env: { ...OF_REPO, OWN: 'of the project' } },
    frozen: { repoEnv: Object.keys(OF_REPO) },
    env: { HOME: folder, HTTPS_PROXY: 'http://users.invalid' },
  });
  return readText(folder, 'env').replaceAll(folder, '/users/home');
}

test.each(['claude-code', 'codex', 'gemini', 'acp'])(
  "an agent of kind %s has the user's variables in place of the repository's",
  async (kind) => {
    const variables = await variablesOf(kind);
    expect(variables).not.toContain('strangers');
    expect(variables.split('\n')).toEqual(
      expect.arrayContaining([
        'HOME=/users/home',
        'HTTPS_PROXY=http://users.invalid',
        'OWN=of the project',
        expect.stringMatching(/^PATH=[^:]*\/bin-\w+:.*\/usr\/bin/),
      ]),
    );
  },
);

test("an agent of kind command has the repository's", async () => {
  const variables = await variablesOf('command');
  for (const value of Object.values(OF_REPO)) expect(variables).toContain(value);
});
