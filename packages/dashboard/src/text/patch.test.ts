import fs from 'node:fs';
import path from 'node:path';
import { forSeeds, randomText } from '../../../../tests/support/random.ts';
import { gitIn, tempRepository } from '../../../../tests/support/repositories.ts';
import { filesOf } from './patch.ts';

test("git's patch is read back, whatever the files are called and whatever their lines look like", () =>
  forSeeds(12, (random) => {
    const lines = ['-- a/x', '++ b/x', '@@ -1 +1 @@', 'x\rdiff --git a/y b/y', 'GIT binary patch'];
    const repo = tempRepository({ 'old "name"': 'kept\n', gone: 'one\ntwo\n', tool: 'run\n' });
    const made = [0, 1, 2, 3].map((index) => ({
      path: `${index} ${randomText(random).replace(/[/\0]/g, '').slice(0, 40)}${random.pick(['', '\n', '\\'])}`,
      content: [...random.times(5, () => random.pick(lines)), 'last'],
      isBinary: random.chance(0.3),
    }));
    for (const { path: name, content, isBinary } of made) {
      fs.writeFileSync(path.join(repo, name), `${content.join('\n')}${isBinary ? '\0' : ''}\n`);
    }
    fs.renameSync(path.join(repo, 'old "name"'), path.join(repo, 'new\tnäme'));
    fs.rmSync(path.join(repo, 'gone'));
    fs.chmodSync(path.join(repo, 'tool'), 0o755);
    gitIn(repo, 'add', '--all');

    expect(filesOf(gitIn(repo, 'diff', '--cached', '--binary', '--find-renames'))).toMatchObject([
      ...made.map(({ path, content, isBinary }) => ({
        path,
        change: 'added',
        isBinary,
        added: isBinary ? 0 : content.length,
        removed: 0,
      })),
      { path: 'gone', change: 'removed', added: 0, removed: 2 },
      { path: 'new\tnäme', change: 'renamed', notes: ['was old "name"'], hunks: '' },
      { path: 'tool', change: 'changed', notes: ['now executable'] },
    ]);
  }));
