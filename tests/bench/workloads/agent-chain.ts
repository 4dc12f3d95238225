// An agent gets the outputs of all phases before it, so a long chain must not make each phase slower.
import { commandAgent, tempProject } from '../../support/projects.ts';
import { startHelix, timeJob } from '../peers/helix.ts';
import { percentile, range } from '../timing.ts';
import type { Options } from '../workload.ts';

export default async function* agentChain({ size, rounds }: Options) {
  const agent = commandAgent('cat > /dev/null; echo $HELIX_PHASE_ID > output/$HELIX_PHASE_ID');
  const { helix } = await startHelix();
  const perPhase = async (length: number) => {
    const phases = range(length).map((n) => ({ id: `step-${n}`, prompt: 'Go on.' }));
    return (await timeJob(helix, tempProject(phases, agent))) / length;
  };
  try {
    await perPhase(size(30));
    const [short, long] = [[], []];
    for (const _ of range(rounds)) {
      short.push(await perPhase(size(30)));
      long.push(await perPhase(size(300)));
    }
    const [few, many] = [short, long].map((times) => percentile(times, 0.5));
    yield { label: `a chain of ${size(30)} agents`, value: few, unit: 'ms/phase' };
    yield { label: `a chain of ${size(300)}`, value: many, unit: 'ms/phase' };
    yield { label: 'long ÷ short', value: many / few, unit: '×', atMost: 1.5 };
  } finally {
    await helix.down();
  }
}
