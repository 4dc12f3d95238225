// --resume on a project in which parameters, conditions, items and candidates lie in one another.
import {
  commandAgent,
  gitIn,
  helixForFile,
  readLines,
  readOutput,
  tempFolder,
  tempRepository,
  writeFiles,
} from '../support/index.ts';
import { randomFrom } from '../support/random.ts';

// HELIX_TEST_SEEDS=50 tries that many more seeds of each kind.
const MORE_SEEDS = Array.from(
  { length: Number(process.env.HELIX_TEST_SEEDS ?? 0) },
  (_, n) => 9 + n,
);

const helix = await helixForFile();

const EDITS = {
  'new item in front': (model) => model.items.unshift(`m${model.made++}`),
  'items reversed': (model) => model.items.reverse(),
  'another item skipped': (model, roll) =>
    (model.skip = model.items[roll(model.items.length)] ?? ''),
  'a gate changed': (model) => model.gate++,
  'a parameter that the agents see': (model) => model.seen++,
  'a parameter that no agent sees': (model) => model.unseen++,
  'item removed': (model, roll) => model.items.splice(roll(model.items.length), 1),
  'another pick': (model) => (model.pick = model.pick === 'first' ? 'smallest' : 'first'),
};

/** Of an item's two candidates, only the second passes. */
function filesOf({ gate, pick, repo, trace }) {
  const agent = `value=$(grep -o '<.*>'); echo "$HELIX_PHASE_ID $value" >> ${trace}/$HELIX_JOB_ID
    echo "$value $(basename $HELIX_PHASE_ID)" | tee $HELIX_ITEM.code > output/value`;
  const phases = [
    { id: 'list', run: 'echo "$HELIX_PARAM_ITEMS" > output/list.json' },
    {
      id: 'port',
      for_each: 'list/list.json',
      when: 'test "$HELIX_ITEM" != "$HELIX_PARAM_SKIP"',
      candidates: 2,
      pick,
      prompt: '<{{item}} {{params.seen}}>',
      max_retries: 0,
      gates: [{ command: `grep -q ' 2$' output/value # ${gate}` }],
    },
    { id: 'sum', run: 'grep -r . input | sort > output/value' },
  ];
  const params = { items: [], skip: '', seen: 0, unseen: 0 };
  return { ...commandAgent(agent), 'phases.yaml': { params, phases, repo } };
}

async function run(model, folder: string, resume: boolean) {
  writeFiles(folder, filesOf(model));
  const { items, skip, seen, unseen } = model;
  const json = { project_path: folder, resume, params: { items, skip, seen, unseen } };
  const { job_id: id } = await helix.api('/helix/execute', { json });
  await helix.waitForJob(id, 'completed');
  return {
    value: readOutput(folder, 'sum', 'value'),
    code: model.repo && gitIn(model.repo, 'grep', '.', `helix/${id}`).replaceAll(id, ''),
    ran: readLines(model.trace, id),
  };
}

const cases = (kind: string, edits: number, seeds: number[]) =>
  [...seeds, ...MORE_SEEDS].map((seed) => ({ kind, edits, seed }));

test.each([...cases('folder', 8, [0]), ...cases('repository', 2, [0])])(
  'after any edit, --resume equals a fresh run and pays for no item again: $kind, seed $seed',
  async ({ kind, edits, seed }) => {
    const roll = randomFrom(seed + 1).below;
    const repo = kind === 'repository' ? tempRepository({ base: 'x' }) : undefined;
    const model = {
      items: ['a', 'b'],
      made: 0,
      skip: '',
      seen: 0,
      unseen: 0,
      gate: 0,
      pick: 'first',
      repo,
      trace: tempFolder(),
    };
    const project = tempFolder();
    const winners = (lines) => lines.filter((line) => line.includes('/2 '));
    const paid = new Set(winners((await run(model, project, false)).ran));
    const done = [];

    for (let count = 0; count < edits; count++) {
      const name = Object.keys(EDITS)[seed === 0 ? count : roll(Object.keys(EDITS).length)];
      EDITS[name](model, roll);
      done.push(name);
      const [resumed, fresh] = await Promise.all([
        run(model, project, true),
        run(model, tempFolder(), false),
      ]);
      // Another pick may want to compare, so a candidate that has no result gets another chance.
      const judged = done.includes('another pick') ? winners(resumed.ran) : resumed.ran;
      const wasted = judged.filter((line) => paid.has(line.replace('/1 ', '/2 ')));
      expect({ done, ...resumed, ran: wasted }).toEqual({ done, ...fresh, ran: [] });
      for (const line of winners(resumed.ran)) paid.add(line);
    }
  },
);
