import { checkResult } from '@helix/gates';
import { specOf } from '../../../../packages/gates/src/testing/trial.ts';
import { repository, repoWorker } from '../../../../packages/workspace/src/testing/repositories.ts';
import { folderWith, taskWith } from '../../../../packages/workspace/src/testing/tasks.ts';
import { readLines } from '../../../../tests/support/index.ts';
import { recheckOf } from './rechecks.ts';

const worker = await repoWorker();

test("items are checked again in one checkout, but none sees what another's gate has written", async () => {
  const repo = await worker.repoOf(repository({ start: '' }));
  const result = await worker.work(repo, 'touch joined');
  const seen = `${folderWith()}/seen`;
  const command = `ls -i joined >> ${seen}; test ! -e litter && { test $HELIX_ITEM != b || touch litter; }`;
  for (const value of ['a', 'b', 'c']) {
    const { phase: item } = taskWith({ phase: { id: `each/${value}`, item: { value } } });
    const phase = recheckOf(item, result, [specOf({ type: 'command', command })], item);
    // As the engine sends it: the item's output, on top of the joined commit.
    const judged = { result: { tree: phase.judges }, heads: [result.code.commit] };
    const task = taskWith({ kind: 'check', project: { repo }, phase, ...judged });
    expect(await checkResult(task, worker.contextWith())).toMatchObject({
      verdict: { gates: [{ passed: true }] },
    });
  }
  const [a, b, c] = readLines(seen);
  expect([b, c]).toEqual([a, a]);
});
