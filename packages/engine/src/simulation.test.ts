import { simulate } from './testing/simulation.ts';
import { World } from './testing/world.ts';

const GRAPHS = Number(process.env.HELIX_SIMULATED_GRAPHS ?? 400);

function failingSeeds(count, makeWorld) {
  const failures = [];
  for (let seed = 1; seed <= count && failures.length < 3; seed += 1) {
    try {
      simulate(seed, makeWorld);
    } catch (error) {
      failures.push(`seed ${seed}: ${error.message}`);
    }
  }
  return failures;
}

/** Takes every report for a phase as if it were about the phase's current task. */
class WorldWithoutFencing extends World {
  feed(...inputs) {
    const retargeted = inputs.map((input) => {
      const id = this.delivered.find(({ token }) => token === input.token)?.phase?.id;
      return { ...input, token: (id && this.phase(id)?.stage.token) || input.token };
    });
    return super.feed(...retargeted);
  }
}

test('random graphs keep the invariants under duplicated, late and lost reports', () => {
  expect(failingSeeds(GRAPHS)).toEqual([]);
});

test('the simulation notices when fencing is off', () => {
  const stale = (seed) => {
    try {
      simulate(seed, (workers) => new WorldWithoutFencing(workers));
    } catch (error) {
      return /stale result/.test(error.message);
    }
  };
  expect(Array.from({ length: 100 }, (_, seed) => seed).some(stale)).toBe(true);
});

test('the simulation reaches a candidate of an item with a condition and a parameter', () => {
  const isNested = ({ kind, phase }, _, all) =>
    kind === 'work' &&
    phase.work.params &&
    all.some(
      ({ phase: it }) => it?.item && it.when && it.candidates && phase.id.startsWith(`${it.id}/`),
    );
  const seeds = Array.from({ length: 400 }, (_, seed) => seed + 1);
  expect(seeds.some((seed) => simulate(seed).delivered.some(isNested))).toBe(true);
});
