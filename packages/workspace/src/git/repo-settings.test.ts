import fs from 'node:fs';
import path from 'node:path';
import { decodeText } from '@helix/text';
import { tempFolder, writeFiles } from '../../../../tests/support/folders.ts';
import { gitIn, tempRepository } from '../../../../tests/support/repositories.ts';
import { identifyRepository, readRepoSettings } from './repo-settings.ts';

async function read(source: string, request = {}, maxBytes = 1000) {
  const answer = await readRepoSettings({ source, base: null, ...request }, maxBytes);
  if (answer.kind !== 'read') return answer.kind;
  return answer.files.map((file) => (file.kind === 'file' ? decodeText(file.bytes) : file.kind));
}

test('the file is that of the base, or with `dirty` that of the working tree', async () => {
  const repo = tempRepository({ '.helix.yaml': 'first', 'web/.helix.yaml': 'inner' });
  gitIn(repo, 'tag', 'v1');
  writeFiles(repo, { '.helix.yaml': Buffer.from('\uFEFFzwölf', 'utf16le') });
  gitIn(repo, 'commit', '-am', 'Save it as UTF-16');
  writeFiles(repo, { '.helix.yaml': 'uncommitted' });

  for (const source of [repo, `${repo}/web`, `file://${repo}`]) {
    expect(await read(source)).toEqual(['zwölf']);
    expect(await read(source, { base: 'v1' })).toEqual(['first']);
  }
  expect(await read(`${repo}/web`, { dirty: true })).toEqual(['uncommitted']);
  expect(await read(repo, { base: '--all' })).toBe('unknown-base');
  expect(await read(tempFolder())).toBe('unreachable');
});

test.each([{}, { dirty: true }])('a link or a large file is not read: %j', async (request) => {
  const repo = tempRepository({ '.helix.yml': 'longer than ten bytes' });
  fs.symlinkSync(path.join(tempFolder({ key: 'dummy' }), 'key'), path.join(repo, '.helix.yaml'));
  gitIn(repo, 'add', '.');
  gitIn(repo, 'commit', '-m', 'Add a link');
  expect(await read(repo, request, 10)).toEqual(['not-a-file', 'too-large']);
});

test('a repository has one name, however it is reached, and no password in it', async () => {
  const repo = tempRepository({ 'web/a': '' });
  const link = path.join(tempFolder(), 'link');
  fs.symlinkSync(repo, link);
  expect(await identifyRepository(`${link}/web`)).toBe(fs.realpathSync(repo));
  expect(await identifyRepository('https://me:dummy@git.invalid/a')).toBe('https://git.invalid/a');
});
