// A task that throws is sent again, and on a full disk once there is space. Any ending would fail the job.
import { DiskStore, isDiskFull } from '@helix/files';
import { DEFAULT_LIMITS } from '@helix/project';
import { tempFolder } from '../../../../../tests/support/folders.ts';
import { tempProject } from '../../../../../tests/support/projects.ts';
import { DeliveryError, step } from './delivery.ts';
import { refresh } from './refresh.ts';

const full = () => Promise.reject(new Error("fatal: 'index.lock' write error. Out of diskspace"));

const away = () =>
  Promise.reject(new Error('Reached the max retries per request limit (which is 0).'));

test.each([
  ['Out of diskspace', full],
  ['max retries', away],
])('loading a follow-up anew is not failed by "%s"', async (words, putBytes) => {
  const folder = tempProject([{ id: 'a', run: 'true' }], { 'notes.txt': 'To be stored.' });
  const api: any = {
    store: { readJob: async () => ({ job: { origin: { folder } }, plan: {} }) },
    files: Object.assign(new DiskStore(tempFolder()), { putBytes }),
    settings: { home: tempFolder(), limits: DEFAULT_LIMITS, handedOver: new Map() },
  };
  await expect(refresh(api, { jobId: 'job' } as any)).rejects.toThrow(words);
});

test('a step of a delivery waits for space, and fails for any other cause', async () => {
  const error = await step('push_failed', full).catch((thrown) => thrown);
  expect([isDiskFull(error), error instanceof DeliveryError]).toEqual([true, false]);
  const refused = step('push_failed', () => Promise.reject(new Error('Refused.')));
  await expect(refused).rejects.toMatchObject({ code: 'push_failed' });
});
