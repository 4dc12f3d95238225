// What a project's shared files add to each attempt and each check, against copying them once.
import { tempFolder } from '../../support/folders.ts';
import { mustRun } from '../../support/processes.ts';
import { startHelix, timePerAttempt } from '../peers/helix.ts';
import { sourceFiles } from '../source-files.ts';
import { medianOf, timed } from '../timing.ts';
import type { Options } from '../workload.ts';

export default async function* sharedFiles({ size, rounds }: Options) {
  const files = sourceFiles(size(5000));
  const folder = tempFolder(files);
  const copy = await medianOf(rounds, () =>
    timed(() => mustRun(['cp', '-r', folder, tempFolder()])),
  );
  yield { label: `cp -r of ${size(5000)} files`, value: copy, unit: 'ms' };

  const { helix } = await startHelix();
  try {
    const attempts = size(10);
    const addedTo = async (gated: boolean) =>
      (await timePerAttempt(helix, { files, gated, attempts, rounds })) -
      (await timePerAttempt(helix, { gated, attempts, rounds }));
    const attempt = await addedTo(false);
    // A gate's copy is always new, whereas an attempt may take over the last one's.
    const check = (await addedTo(true)) - attempt;
    for (const [name, added] of Object.entries({ attempt, check })) {
      yield { label: `added to each ${name}`, value: added, unit: 'ms' };
      yield { label: `${name} ÷ cp -r`, value: added / copy, unit: '×', atMost: 1.5 };
    }
  } finally {
    await helix.down();
  }
}
