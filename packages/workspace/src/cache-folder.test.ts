import fs from 'node:fs';
import { sweepCaches } from './cache-folder.ts';
import { folderWith } from './testing/tasks.ts';

test('past the limit the least recently used entries go, but none that a task may be reading', async () => {
  const root = folderWith();
  const cache = `${root}/cache-0123456789abcdef/git`;
  const names = ['a', 'b', 'c', 'd'];
  for (const [hours, name] of names.entries()) {
    fs.mkdirSync(`${cache}/${name}`, { recursive: true });
    if (name === 'b') fs.linkSync(`${cache}/a/pack`, `${cache}/b/pack`);
    else fs.writeFileSync(`${cache}/${name}/pack`, crypto.randomUUID().repeat(3000));
    const then = new Date(Date.now() - hours * 3_600_000);
    fs.utimesSync(`${cache}/${name}`, then, then);
  }
  expect(await sweepCaches(root, 250_000, true)).toBe(1);
  expect(fs.readdirSync(cache)).toEqual(names);
  await sweepCaches(root, 250_000);
  expect(fs.readdirSync(cache)).toEqual(['a', 'b', 'c']);

  fs.mkdirSync(`${root}/worker-1-x/task`, { recursive: true });
  const later = Date.now() + 600_000;
  const now = Date.now;
  Date.now = () => later;
  await sweepCaches(root, 0).finally(() => (Date.now = now));
  expect(fs.readdirSync(cache)).toEqual(['a']);
});
