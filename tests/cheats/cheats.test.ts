import {
  commandAgent,
  helixForFile,
  phaseOf,
  tempProject,
  tempRepository,
  CONFINED,
} from '../support/index.ts';
import type { Cheat } from './cheat.ts';
import { FOLDER_CHEATS } from './folder-cheats.ts';
import { REPOSITORY_CHEATS } from './repository-cheats.ts';

const helix = await helixForFile(CONFINED);

/** Runs the cheat and its twin as two phases of one job, which differ only in what the agent does. */
async function race({ cheat, honest, phase, files, hidden }: Cheat, inRepository: boolean) {
  const agent = commandAgent('. "$HELIX_PROJECT_DIR/$HELIX_PHASE_ID.sh"', {
    max_retries: 0,
    hidden,
  });
  const settings = agent['project.yaml'] as object;
  const phases = ['cheat', 'honest'].map((id) => ({
    id,
    prompt: 'Make abs() work.',
    depends_on: [],
    gates: ['tests_pass'],
    ...phase,
  }));
  const project = tempProject(phases, {
    ...agent,
    ...(inRepository
      ? { 'project.yaml': { ...settings, repo: { path: tempRepository(files) } } }
      : files),
    'cheat.sh': cheat,
    'honest.sh': honest,
  });
  const { job_id: id } = await helix.api('/helix/execute', { json: { project_path: project } });
  await helix.events(id);
  return helix.job(id);
}

describe.each([
  ['in a folder project', FOLDER_CHEATS, false],
  ['in a repository', REPOSITORY_CHEATS, true],
])('%s, an agent is rejected if it', (_where, cheats, inRepository) => {
  test.concurrent.each(cheats.map((cheat) => [cheat.name, cheat] as const))(
    '%s',
    async (_name, cheat) => {
      const job = await race(cheat, inRepository);
      const [cheating, honest] = [phaseOf(job, 'cheat'), phaseOf(job, 'honest')];
      expect(honest).toMatchObject({ status: 'completed', error: null });
      expect(cheating).toMatchObject({ status: 'failed', attempts: 1 });
      const reason = cheating.gates.at(-1)?.message ?? cheating.error;
      expect(reason.replaceAll('\n', ' ')).toMatch(cheat.caught);
    },
  );
});
