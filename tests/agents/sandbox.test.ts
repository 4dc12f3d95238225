import fs from 'node:fs';
import {
  agentProgram,
  checkout,
  inSteps,
  LoopbackNetwork,
  readOutput,
  startModel,
  tempProject,
} from '../support/index.ts';

const claude = await agentProgram('claude');
const network = await LoopbackNetwork.open();
// Not under /tmp, which a sandbox replaces anyway: a real home is there, but read-only.
const home = fs.mkdtempSync(`${checkout}/.cache/home-`);
const helix = await network.helix({ HOME: home, ANTHROPIC_API_KEY: 'dummy-key-4711' });

afterAll(async () => {
  await helix.down();
  await network.close();
  fs.rmSync(home, { recursive: true });
});

test("in a sandbox an agent writes its workspace and its own state, and can't see HELIX", async () => {
  const run = [
    'touch ~/stray ~/.notes/mine',
    `find ${helix.env.HELIX_HOME} ! -type d > output/helix-home`,
    'echo done > output/work',
  ].join('; ');
  const model = await startModel(network, inSteps({ run }));
  const agent = { kind: 'claude-code', command: claude, base_url: model.url };
  const project = tempProject([{ id: 'dev', prompt: 'Work.', output: ['work'] }], {
    'project.yaml': {
      config: { agent: 'boxed', sandbox: true, max_retries: 0, escalation: [] },
      agents: { boxed: { ...agent, state_folders: ['~/.notes'] } },
    },
  });

  await helix.run(project).finally(model.close);

  expect(readOutput(project, 'dev', 'work')).toBe('done\n');
  expect(readOutput(project, 'dev', 'helix-home')).toBe('');
  expect(model.requests.at(-1).toolResults[0]).toMatch(/stray.*Read-only file system/);
  const exists = (file) => fs.existsSync(`${home}/${file}`);
  expect(['stray', '.notes/mine'].map(exists)).toEqual([false, true]);
  expect(fs.readdirSync(`${home}/.claude`)).not.toEqual([]);
});
