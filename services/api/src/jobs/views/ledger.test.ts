import { DiskStore } from '@helix/files';
import { tempFolder } from '../../../../../tests/support/folders.ts';
import { sumLedger } from './ledger.ts';

const LATE_EVENING = Date.parse('2026-03-01T23:00Z');

function page(version, usd, reads = []): any {
  const usage = { usd, inputTokens: 1, outputTokens: 1, model: 'small', atLeast: false };
  const paid = [{ phase: 'work', attempt: 1, startedAt: LATE_EVENING, usage }];
  async function read() {
    reads.push(version);
    return [{ job: { id: version, project: 'shop' }, paid }];
  }
  return { version, read };
}

test('a page that has not changed is read once, also across restarts', async () => {
  const [folder, reads] = [tempFolder(), []];
  const sum = (pages, query = {}) =>
    sumLedger(pages, { limit: 0, ...query }, new DiskStore(folder).notes);

  await sum([page('new', 1, reads), page('old', 2, reads)]);
  const { total, days } = await sum([page('changed', 4, reads), page('old', 2, reads)]);
  expect(reads).toEqual(['new', 'old', 'changed']);
  expect(total.usd).toBe(6);
  expect(days).toMatchObject([{ day: '2026-03-01' }]);

  const inTokyo = await sum([page('old', 2)], { time_zone: 'Asia/Tokyo' });
  expect(inTokyo.days).toMatchObject([{ day: '2026-03-02', cost: { usd: 2 } }]);
});

test('the sums come even if they cannot be kept', async () => {
  const notes = { read: async () => null, write: () => Promise.reject(new Error('ENOSPC')) };
  expect((await sumLedger([page('old', 2)], {}, notes)).total.usd).toBe(2);
});
