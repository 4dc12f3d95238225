import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { copyShipped } from './installation.ts';

let root, source, target;

beforeEach(() => {
  root = fs.mkdtempSync(path.join(os.tmpdir(), 'helix-shipped-'));
  [source, target] = [`${root}/source`, `${root}/target`];
  fs.mkdirSync(`${source}/src`, { recursive: true });
  fs.writeFileSync(`${source}/src/main.c`, 'shipped');
  fs.writeFileSync(`${source}/build.sh`, 'true', { mode: 0o755 });
  execFileSync('chmod', ['-R', 'a-w', source]);
});

afterEach(() => {
  execFileSync('chmod', ['-R', 'u+w', root]);
  fs.rmSync(root, { recursive: true });
});

test('the copy of a read-only installation can be edited, and keeps its run bits', () => {
  copyShipped(source, target);
  const ownerBits = (file) => fs.statSync(path.join(target, file)).mode & 0o700;
  expect(['.', 'src', 'src/main.c', 'build.sh'].map(ownerBits)).toEqual([
    0o700, 0o700, 0o600, 0o700,
  ]);
});

test('a folder that is not wanted is left out whole', () => {
  copyShipped(source, target, (file) => file !== 'src');
  expect(fs.readdirSync(target)).toEqual(['build.sh']);
});

test('a link in the way is replaced, and not written through', () => {
  fs.mkdirSync(`${target}/src`, { recursive: true });
  fs.writeFileSync(`${root}/mine`, 'mine');
  fs.symlinkSync(`${root}/mine`, `${target}/src/main.c`);
  copyShipped(source, target);
  expect(fs.readFileSync(`${target}/src/main.c`, 'utf8')).toBe('shipped');
  expect(fs.readFileSync(`${root}/mine`, 'utf8')).toBe('mine');
});
