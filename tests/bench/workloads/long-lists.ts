// An item of a `for_each` must cost no more in a long list than in a short one. Items run side by
// side, so this counts processor time: that of the services, Redis and all that they start.
import fs from 'node:fs';
import { commitAll } from '../../support/checkouts.ts';
import { tempFolder } from '../../support/folders.ts';
import { mustRun, processTree } from '../../support/processes.ts';
import { tempProject } from '../../support/projects.ts';
import { follow, startHelix, submit } from '../peers/helix.ts';
import { range } from '../timing.ts';
import type { Options } from '../workload.ts';

const ADD_FILE = 'echo "$HELIX_ITEM" > "item-$HELIX_ITEM"';
const gated = (command: string) => ({ run: ADD_FILE, gates: [{ type: 'command', command }] });

const CASES = [
  {
    name: 'folder, gate',
    phase: { run: 'echo "$HELIX_ITEM" > output/item', gates: [{ command: 'test -s output/item' }] },
  },
  { name: 'repository', isRepo: true, phase: { run: ADD_FILE } },
  { name: 'repository, gate', isRepo: true, phase: gated('test -s "item-$HELIX_ITEM"') },
  {
    name: 'repository, gate that writes',
    isRepo: true,
    phase: gated('cp "item-$HELIX_ITEM" copy'),
  },
  {
    name: 'repository, a tenth conflict',
    isRepo: true,
    phase: {
      run: `${ADD_FILE}; case $HELIX_ITEM in *0) echo "$HELIX_ITEM" > contested; esac`,
      optional: true,
    },
  },
];

export default async function* longLists({ size }: Options) {
  const tickMs = 1000 / Number(await mustRun(['getconf', 'CLK_TCK']));
  const { helix, pid } = await startHelix();
  const perItem = async ({ isRepo, phase }: (typeof CASES)[number], length: number) => {
    const repo = isRepo && { path: await commitAll(tempFolder({ 'README.md': 'Items.\n' })) };
    const each = { id: 'each', for_each: range(length).map(String), ...phase };
    const project = tempProject([each], repo ? { 'project.yaml': { repo } } : {});
    const before = ticksOf(pid);
    await follow(helix, await submit(helix, project));
    return ((ticksOf(pid) - before) * tickMs) / length;
  };
  try {
    for (const it of CASES) {
      await perItem(it, size(20));
      // A short list runs on either side of the long one, since a machine's speed drifts.
      const before = await perItem(it, size(100));
      const many = await perItem(it, size(1000));
      const few = (before + (await perItem(it, size(100)))) / 2;
      yield { label: `${it.name}: ${size(100)} items`, value: few, unit: 'ms/item' };
      yield { label: `${it.name}: ${size(1000)} items`, value: many, unit: 'ms/item' };
      yield { label: 'long ÷ short', value: many / few, unit: '×', atMost: 1.1 };
    }
  } finally {
    await helix.down();
  }
}

/** The clock ticks of a process and all below it, those that have ended included. Only on Linux. */
function ticksOf(root: number): number {
  let ticks = 0;
  for (const { pid } of processTree(root)) {
    let stat: string;
    try {
      stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
    } catch (cause) {
      if (pid === root) throw new Error('This workload needs the /proc of Linux.', { cause });
      continue;
    }
    // utime, stime, cutime and cstime. The program's name before them may have spaces.
    const times = stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .slice(11, 15);
    for (const time of times) ticks += Number(time);
  }
  return ticks;
}
