import { commitAll } from '../../../../tests/support/checkouts.ts';
import { tempFolder, writeFiles } from '../../../../tests/support/folders.ts';
import { gitIn, mustRun, readText } from '../../../../tests/support/index.ts';
import { fastForward } from './fast-forward.ts';

/** A checkout of main, and a commit after it that changes, adds and removes a file. */
async function checkoutAndNext(more = {}) {
  const repo = await commitAll(tempFolder({ 'a*': 'old', gone: 'old', about: 'old' }));
  const from = gitIn(repo, 'rev-parse', 'HEAD');
  gitIn(repo, 'rm', '--quiet', 'gone');
  writeFiles(repo, { 'a*': 'new', added: 'new', zebra: 'new', ...more });
  gitIn(repo, 'add', '--all');
  gitIn(repo, 'commit', '--quiet', '--message', 'Next');
  const to = gitIn(repo, 'rev-parse', 'HEAD');
  gitIn(repo, 'reset', '--quiet', '--hard', from);
  return { repo, from, to };
}

test('a checkout that fails halfway is put back, with the edits of the user as they were', async () => {
  const { repo, from, to } = await checkoutAndNext();
  writeFiles(repo, { about: 'mine', notes: 'mine', '.git/info/attributes': 'zebra filter=broken' });
  gitIn(repo, 'config', 'filter.broken.smudge', 'false');
  gitIn(repo, 'config', 'filter.broken.required', 'true');

  expect((await fastForward(repo, 'main', from, to)).stderr).toContain(
    'smudge filter broken failed',
  );
  expect(gitIn(repo, 'status', '--short')).toBe(' M about\n?? notes');

  writeFiles(repo, { '.git/info/attributes': '' });
  expect(await fastForward(repo, 'main', from, to)).toMatchObject({ code: 0 });
  expect(['a*', 'zebra', 'about'].map((name) => readText(repo, name))).toEqual([
    'new',
    'new',
    'mine',
  ]);
});

test('an ignored file that is in the way is kept', async () => {
  const { repo, from, to } = await checkoutAndNext();
  writeFiles(repo, { added: 'mine', '.git/info/exclude': 'added' });
  expect((await fastForward(repo, 'main', from, to)).code).not.toBe(0);
  expect(readText(repo, 'added')).toBe('mine');
});

test('nothing is written to a disk that the files would not fit on', async () => {
  const { repo, from, to } = await checkoutAndNext({ zebra: 'stripe'.repeat(1_000_000) });
  const disk = tempFolder();
  const move = `
    import('${new URL('fast-forward.ts', import.meta.url)}')
      .then((it) => it.fastForward('${disk}', 'main', '${from}', '${to}'))
      .catch((error) => console.log(error.message))`;
  const script = `
    mount -t tmpfs -o size=4m none ${disk} && cp -a ${repo}/. ${disk} &&
    "$0" --import tsx --eval "$1" && git -C ${disk} status --short`;
  const inside = ['unshare', '--mount', '--map-root-user', 'sh', '-c', script];
  expect(await mustRun([...inside, process.execPath, move])).toBe(
    `No space left on device for the files of main in ${disk}.\n`,
  );
});
