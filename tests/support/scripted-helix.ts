import { afterAll } from '@jest/globals';
import { folderWithAgent } from './agent-programs.ts';
import { cleanEnvironment, CONFINED } from './environment.ts';
import { LoopbackNetwork } from './loopback-network.ts';
import { type Script, startModel } from './models/scripted-model.ts';

/** For all the tests of a file: a HELIX whose Claude Code can reach only a scripted model. */
export async function scriptedHelixForFile(script: Script) {
  const network = await LoopbackNetwork.open();
  const model = await startModel(network, script);
  const helix = await network.helix({
    ...CONFINED,
    PATH: `${await folderWithAgent('claude')}:${cleanEnvironment().PATH}`,
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: 'dummy-key-4711',
  });
  afterAll(async () => {
    await helix.down();
    model.close();
    await network.close();
  });
  return { helix, model };
}
