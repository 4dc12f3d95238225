// How long it takes to refuse a project or a plan past a default limit, with a heap of 512 MiB.
import { execFileSync } from 'node:child_process';
import { createHelix, type Helix } from '../../support/helix.ts';
import {
  aliasBomb,
  filled,
  MIB,
  nestedProjects,
  ONE,
  phasesAsJson,
} from '../../support/oversized.ts';
import { SMALL_HEAP, withExtra, withSparseFile, yaml } from '../../support/oversized.ts';
import { phaseOf, tempProject } from '../../support/projects.ts';
import { medianOf, range, timed } from '../timing.ts';
import type { Options } from '../workload.ts';

const emptyFiles = (count: number) =>
  Object.fromEntries(range(count).map((index) => [`${index % 500}/${index}`, '']));

const longPhases = () =>
  range(50_000).map((n) => `- id: p${n}\n  run: echo ${'x'.repeat(110)}\n  depends_on: [a]\n`);

const archiveOf = (folder: string) =>
  execFileSync('tar', ['-cz', '-C', folder, '.'], { maxBuffer: Infinity });

/** A label, what the answer must name, and a project's folder or archive. */
const CASES: [string, string, () => string | Buffer][] = [
  ['a file of over 8 MiB', 'limits.document_bytes', () => withExtra(` ${'a'.repeat(8 * MIB)}`)],
  ['8 MiB of tiny items', 'limits.document_bytes', () => withExtra(` [${filled('a,')}]`)],
  ['100,000 levels', 'limits.document_depth', () => withExtra(` ${'['.repeat(100_000)}`)],
  ['aliases that expand 9^20 times', 'limits.document_aliases', () => aliasBomb(20)],
  ['50,001 phases in JSON', 'limits.phases', () => yaml(phasesAsJson(50_001))],
  ['9 sub-projects', 'limits.sub_project_depth', () => nestedProjects(9)],
  ['over 2 GiB of files', 'limits.tree_bytes', () => withSparseFile(2048 * MIB + 1)],
  ['200,001 files', 'limits.tree_files', () => tempProject(ONE, emptyFiles(200_001))],
  [
    'an upload of 200,001 files',
    'limits.tree_files',
    () => archiveOf(tempProject(ONE, emptyFiles(200_000))),
  ],
  ['50,000 phases in 7 MiB of YAML', 'as JSON', () => yaml(longPhases().join(''))],
  ['a request of over 8 MiB', 'limits.request_bytes', () => 'a'.repeat(8 * MIB)],
];

export default async function* refusals({ rounds }: Options) {
  const helix = await createHelix(SMALL_HEAP);
  await helix.up();
  try {
    for (const [label, named, make] of CASES) {
      const project = make();
      const value = await medianOf(rounds, () => timed(() => beRefused(helix, project, named)));
      yield { label, value, unit: 'ms' };
    }
    const planning = plannerOf(50_000);
    const value = await medianOf(rounds, () => timed(() => failPlan(helix, planning)));
    yield { label: 'a job whose planner adds 50,000 phases', value, unit: 'ms' };
  } finally {
    await helix.down();
  }
}

async function beRefused(helix: Helix, project: string | Buffer, named: string): Promise<void> {
  const init =
    typeof project === 'string'
      ? { json: { project_path: project } }
      : { method: 'POST', body: project, headers: { 'content-type': 'application/gzip' } };
  const response = await helix.fetch('/helix/execute', init);
  mustName(named, response.ok ? 'accepted' : await response.text());
}

function plannerOf(phases: number): string {
  const run = 'cp "$HELIX_PROJECT_DIR/text" output/plan.yaml';
  return tempProject([{ id: 'a', type: 'planning', run, max_retries: 0 }], {
    text: phasesAsJson(phases),
    'project.yaml': { config: { escalation: [] } },
  });
}

async function failPlan(helix: Helix, project: string): Promise<void> {
  mustName('limits.phases', phaseOf(await helix.run(project, { code: 1 }), 'a').error);
}

function mustName(named: string, answer: string): void {
  if (answer.includes(named)) return;
  throw new Error(`The answer does not name "${named}": ${answer.slice(0, 500)}`);
}
