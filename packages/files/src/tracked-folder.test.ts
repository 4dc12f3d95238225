import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { forSeeds, type Random } from '../../../tests/support/random.ts';
import { DiskStore, layOut, overlay, TrackedFolder, type Tree } from './index.ts';
import { folderWith } from './testing/folders.ts';

const store = new DiskStore(folderWith());
const PATHS = ['a', 'b', 'a/a', 'a/b', 'b/a', 'c/a/a', 'c/a/b', 'c/b'];

async function file(name: string, text: string, executable = false): Promise<Tree> {
  const hash = await store.putBytes(Buffer.from(text));
  return [{ kind: 'file', path: name, hash, size: text.length, executable }];
}

async function randomTree(random: Random): Promise<Tree> {
  const layers = random.times(6, async (): Promise<Tree> => {
    const name = random.pick(PATHS);
    if (random.chance(0.15)) return [{ kind: 'link', path: name, target: random.pick('xy') }];
    return file(name, random.pick(['one', 'two']), random.chance(0.2));
  });
  return overlay(...(await Promise.all(layers)));
}

function contentsOf(folder: string): object {
  const entries = fs.readdirSync(folder).map((name) => {
    const inside = path.join(folder, name);
    const stats = fs.lstatSync(inside);
    if (stats.isSymbolicLink()) return [name, fs.readlinkSync(inside)];
    if (stats.isDirectory()) return [name, [stats.mode, contentsOf(inside)]];
    return [name, [stats.mode, stats.nlink, fs.readFileSync(inside, 'utf8')]];
  });
  return Object.fromEntries(entries);
}

const DAMAGE: ((target: string, other: string) => void)[] = [
  (target) => fs.writeFileSync(target, 'new'),
  (target) => {
    const { atime, mtime } = fs.statSync(target);
    fs.writeFileSync(target, 'owt');
    fs.utimesSync(target, atime, mtime);
  },
  (target) => fs.rmSync(target, { recursive: true }),
  (target) => fs.mkdirSync(`${target}/empty`, { recursive: true }),
  (target) => fs.chmodSync(target, 0o750),
  (target) => fs.linkSync(target, `${folderWith()}/twin`),
  (target, other) => fs.renameSync(target, other),
  (target) => {
    const moved = `${folderWith()}/moved`;
    fs.renameSync(target, moved);
    fs.symlinkSync(moved, target);
  },
];

afterEach(() => void jest.restoreAllMocks());

test('whatever was done to it, it comes to hold what a new folder would', async () => {
  await forSeeds(150, async (random) => {
    const folder = new TrackedFolder(`${folderWith()}/tracked`);
    let tree = await randomTree(random);
    await folder.fill(store, { tree });
    for (let round = 0; round < 3; round++) {
      const somewhere = () => path.join(folder.root, random.pick(PATHS));
      for (const damage of random.times(3, () => random.pick(DAMAGE))) {
        try {
          damage(somewhere(), somewhere());
        } catch {
          // Not every damage fits every path.
        }
      }
      if (random.chance(0.5)) tree = overlay(tree, await randomTree(random));
      if (random.chance(0.5)) tree = tree.filter(() => random.chance(0.7));
      await folder.prune(folderWith(), { tree });
      await folder.fill(store, { tree });

      const fresh = folderWith();
      await layOut(store, tree, fresh);
      expect(contentsOf(folder.root)).toEqual(contentsOf(fresh));
      expect(await folder.touched()).toEqual([]);
    }
  });
});

test('an untouched file is not written again, and one that is old enough is still watched', async () => {
  const tree = overlay(await file('a/kept', 'one'), await file('a/edited', 'one'));
  const folder = new TrackedFolder(`${folderWith()}/tracked`);
  await folder.fill(store, { tree });
  const edited = `${folder.root}/a/edited`;
  const { atime, mtime } = fs.statSync(edited);
  await sleep(30);
  expect(await folder.touched()).toEqual([]);

  fs.writeFileSync(edited, 'two');
  fs.utimesSync(edited, atime, mtime);
  fs.writeFileSync(`${folder.root}/a/added`, '');
  expect(await folder.touched()).toEqual(['a/added', 'a/edited']);

  const copyTo = jest.spyOn(store, 'copyTo');
  await folder.prune(folderWith(), { tree });
  await folder.fill(store, { tree });
  expect(copyTo.mock.calls.map(([, target]) => target)).toEqual([edited]);
});

test('a name that is not UTF-8 is taken out too', async () => {
  const tree = await file('a/kept', 'one');
  const folder = new TrackedFolder(`${folderWith()}/tracked`);
  await folder.fill(store, { tree });
  // macOS refuses such a name, and so gets the character that Node reads in its place.
  const odd = process.platform === 'linux' ? Buffer.from([0xe9]) : Buffer.from('\uFFFD');
  fs.writeFileSync(Buffer.concat([Buffer.from(`${folder.root}/a/caf`), odd]), '');
  await folder.prune(folderWith(), { tree });
  await folder.fill(store, { tree });
  expect(fs.readdirSync(`${folder.root}/a`)).toEqual(['kept']);
});

test('a write through mmap is noticed, though tmpfs keeps no time of it', async () => {
  const parent = fs.mkdtempSync(`${fs.existsSync('/dev/shm') ? '/dev/shm' : folderWith()}/helix-`);
  try {
    const folder = new TrackedFolder(`${parent}/tracked`);
    await folder.fill(store, { tree: await file('a', 'one') });
    await sleep(30);
    expect(await folder.touched()).toEqual([]);
    const write = "f = open('a', 'r+b'); m = mmap.mmap(f.fileno(), 0); m[0]; m[0] = 50";
    execFileSync('python3', ['-c', `import mmap; ${write}`], { cwd: folder.root });
    expect(await folder.touched()).toEqual(['a']);
  } finally {
    fs.rmSync(parent, { recursive: true });
  }
});
