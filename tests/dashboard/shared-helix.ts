// The HELIX of dashboard.test.ts. It can reach no model but a scripted one.
import { LoopbackNetwork, type Script, type ScriptedModel, startModel } from '../support/index.ts';
import { browse, stop } from './visitor.ts';

const network = await LoopbackNetwork.open();
const models: ScriptedModel[] = [];
export const helix = await network.helix();

beforeAll(() => helix.up());
browse(helix);
// No test finds another's question in its inbox.
afterEach(async () => {
  for (const { job_id } of await helix.api('/helix/questions')) await stop(job_id);
});
afterAll(async () => {
  for (const model of models) model.close();
  await helix.down();
  await network.close();
});

export async function scripted(script: Script) {
  models.push(await startModel(network, script));
  return models.at(-1);
}
