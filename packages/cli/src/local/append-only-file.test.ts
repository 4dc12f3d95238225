import path from 'node:path';
import { tempFolder, writeFiles } from '../../../../tests/support/folders.ts';
import { soundLength } from './append-only-file.ts';

const command = (...words: string[]) =>
  `*${words.length}\r\n${words.map((word) => `$${word.length}\r\n${word}\r\n`).join('')}`;

test.each([
  ['HSETNX', 'helix:triggers'],
  ['HSET', 'helix:triggers'],
  ['HSET', 'helix:issues:0a'],
])('changed bytes in %s %s are found', (name, key) => {
  const sound = command(name, key, 'a', '{"id":1}');
  const folder = writeFiles(tempFolder(), { log: sound + command(name, key, 'b', '{"id\0\0\0}') });
  expect(soundLength(path.join(folder, 'log'))).toBe(sound.length);
});
