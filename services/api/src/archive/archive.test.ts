import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { DiskStore, storeFolder } from '@helix/files';
import { DEFAULT_LIMITS } from '@helix/project';
import { Header } from 'tar';
import { packTree } from './pack.ts';
import { ArchiveError, readUpload } from './read-archive.ts';
import { uploadsFolder, withUnpacked } from './unpack.ts';

const temp = () => fs.mkdtempSync(path.join(os.tmpdir(), 'archive-'));

function tarOf(...entries: any[]) {
  const blocks = entries.flatMap(({ text = '', ...fields }) => {
    const header = Buffer.alloc(512);
    new Header({ type: 'File', mode: 0o644, size: text.length, ...fields }).encode(header);
    return [header, Buffer.from(text.padEnd(Math.ceil(text.length / 512) * 512, '\0'))];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

const link = (name: string, linkpath: string) => ({ path: name, type: 'SymbolicLink', linkpath });

async function unpack(bytes: Buffer, limits = {}) {
  const settings = { home: temp(), limits: { ...DEFAULT_LIMITS, ...limits } };
  try {
    return await withUnpacked(Readable.from([bytes]), settings, 'p', async (folder) =>
      fs.readdirSync(folder, { recursive: true }).sort(),
    );
  } finally {
    expect(fs.readdirSync(uploadsFolder(settings.home))).toEqual([]);
  }
}

test('a tree survives packing, the system tar, and unpacking', async () => {
  const [source, middle, store] = [temp(), temp(), new DiskStore(temp())];
  const long = `${'größe/'.repeat(30)}${'n'.repeat(150)}.txt`;
  fs.mkdirSync(path.dirname(path.join(source, long)), { recursive: true });
  fs.writeFileSync(path.join(source, long), Buffer.alloc(300_001, 'x'));
  fs.writeFileSync(path.join(source, 'run'), '#!/bin/sh\n', { mode: 0o755 });
  fs.writeFileSync(path.join(source, 'twin'), '');
  fs.writeFileSync(path.join(source, 'empty'), '');
  fs.symlinkSync(long, path.join(source, 'link'));
  const tree = await storeFolder(store, source, DEFAULT_LIMITS);

  const input = await buffer(packTree(store, await store.getTree(tree), new Date()));
  execFileSync('tar', ['-xz', '-C', middle], { input });
  fs.rmSync(path.join(middle, 'twin'));
  fs.linkSync(path.join(middle, 'empty'), path.join(middle, 'twin'));
  const body = Readable.from([execFileSync('tar', ['-cz', '-C', middle, '.'])]);

  const settings = { home: temp(), limits: DEFAULT_LIMITS };
  const again = withUnpacked(body, settings, 'p', (at) => storeFolder(store, at, DEFAULT_LIMITS));
  expect(await again).toBe(tree);
});

test('an empty tree packs into an archive that unpacks', async () => {
  expect(await unpack(await buffer(packTree(new DiskStore(temp()), [], new Date())))).toEqual([]);
});

test("macOS's ._ files are left out", async () => {
  expect(await unpack(gzipSync(tarOf({ path: '._a', text: 'x' }, { path: 'a' })))).toEqual(['a']);
});

test.each([
  ['a path that climbs', [{ path: 'a/../../b' }], /leads outside/],
  ['an absolute path', [{ path: path.join(temp(), 'b') }], /leads outside/],
  ['a link that climbs', [link('a/l', '../../b')], /is a link to/],
  ['an absolute link', [link('l', temp())], /is a link to/],
  ['a link that climbs from behind a link', [link('a', '.'), link('a/l', '../b')], /EEXIST/],
  ['a file behind a link', [link('a', 'b'), { path: 'a/file' }], /EEXIST/],
  ['a hard link that climbs', [{ path: 'h', type: 'Link', linkpath: '../b' }], /leads outside/],
  ['a pipe', [{ path: 'p', type: 'FIFO' }], /not a file/],
])('%s is refused', async (_name, entries, message) => {
  const refused = unpack(gzipSync(tarOf({ path: 'fine', text: 'x' }, ...entries)));
  await expect(refused).rejects.toThrow(ArchiveError);
  await expect(refused).rejects.toThrow(message);
});

const sound = tarOf({ path: 'a', text: 'x'.repeat(5000) });

test.each([
  ['not gzipped', sound],
  ['not a tar', gzipSync('phases: []\n'.repeat(100))],
  ['cut off in transit', gzipSync(sound).subarray(0, 60)],
  ['cut off before it was gzipped', gzipSync(sound.subarray(0, 2048))],
  ['empty', Buffer.alloc(0)],
])('a body that is %s is refused', async (_name, bytes) => {
  await expect(unpack(bytes)).rejects.toThrow(ArchiveError);
});

test('limits hold for contents, entries, hard links and padding', async () => {
  const limits = { treeBytes: 6000, treeFiles: 3 };
  const big = { path: 'a', text: 'x'.repeat(4000) };
  const over = (...parts: Buffer[]) => unpack(gzipSync(Buffer.concat(parts)), limits);
  expect(await over(tarOf(big))).toEqual(['a']);
  await expect(over(tarOf(big, { ...big, path: 'b' }))).rejects.toThrow(/tree_bytes/);
  await expect(over(tarOf(big, { path: 'b', type: 'Link', linkpath: 'a' }))).rejects.toThrow(
    /tree_bytes/,
  );
  await expect(over(tarOf(...[...'abcd'].map((name) => ({ path: name }))))).rejects.toThrow(
    /tree_files/,
  );
  await expect(over(tarOf(big), Buffer.alloc(10_000_000))).rejects.toThrow(/tree_bytes/);
});

test('an upload is counted before more than its first entries are visited', async () => {
  const archive = gzipSync(
    tarOf(...[...'abcd'].map((name) => ({ path: name, text: name + name }))),
  );
  const read = async (treeFiles: number) => {
    const texts = [];
    const visit = (entry) => entry.on('data', (chunk) => texts.push(String(chunk)));
    const [copy, limits] = [path.join(temp(), 'copy'), { treeBytes: 8, treeFiles }];
    await readUpload(Readable.from([archive]), copy, limits, visit, 2).catch((error) =>
      texts.push(error.message),
    );
    return texts;
  };
  expect(await read(4)).toEqual(['aa', 'bb', 'cc', 'dd']);
  expect(await read(3)).toEqual(['aa', 'bb', expect.stringContaining('tree_files')]);
});

test('gigabytes after the end of an archive are refused, also inside a second gzip', async () => {
  const zeros = gzipSync(Buffer.alloc(1024 * 1024));
  const bomb = Buffer.concat([gzipSync(sound), ...Array(4096).fill(zeros)]);
  await expect(unpack(bomb)).rejects.toThrow(/goes on after its end/);
  await expect(unpack(gzipSync(bomb))).rejects.toThrow(/compressed twice/);
  expect(await unpack(Buffer.concat([gzipSync(sound), zeros]))).toEqual(['a']);
});
