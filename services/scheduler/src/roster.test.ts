import { failureClocks } from '@helix/model';
import { Roster } from './roster.ts';

test('a silent worker is given up early only if its connection has stayed closed', () => {
  const roster = new Roster(failureClocks());
  const aliveAt = (now: number) => {
    const workers = ['busy', 'killed', 'old', 'flapping'].map((id) => ({
      offer: { id },
      ageMs: id === 'old' ? 1000 : now,
    }));
    const unlinked = ['killed', 'old', ...(now === 4000 ? [] : ['flapping'])];
    return roster.update({ now, workers, unlinked } as any).workers.map(({ offer }) => offer.id);
  };
  for (let now = 0; now < 8000; now += 1000) expect(aliveAt(now)).toHaveLength(4);
  expect(aliveAt(8000)).toEqual(['busy', 'old', 'flapping']);
});
