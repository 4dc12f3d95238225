import { forSeeds } from '../support/random.ts';
import { SERVICE_FAULTS, SITE_FAULTS } from './faults.ts';
import { runStorm } from './run-storm.ts';
import { scheduleFaults } from './schedule.ts';
import { SERVICES } from './site.ts';

const KINDS = Object.keys({ ...SERVICE_FAULTS, ...SITE_FAULTS });

test('nothing is lost when every kind of fault strikes real processes', async () => {
  const { faults, completed } = await runStorm(1, 0);
  expect(KINDS.filter((kind) => faults[kind] > 0)).toEqual(KINDS);
  expect(completed).toBeGreaterThan(0);
}, 400_000);

test('any run kills and freezes every process, and one of 30 minutes has about 1,000 faults', () =>
  forSeeds(20, (random) => {
    const seed = random.below(1e6);
    for (const kind of ['service killed', 'service frozen']) {
      const struck = scheduleFaults(seed, 0).filter(({ name }) => name === kind);
      expect(struck.map(({ member }) => member).sort()).toEqual([...SERVICES.keys()]);
    }
    expect(scheduleFaults(seed, 30 * 60).length).toBeGreaterThan(950);
  }));
