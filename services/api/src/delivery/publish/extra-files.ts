// What is published beside accepted outputs: failed attempts, meetings' records and new sub-projects.
import type { RunRecord } from '@helix/engine';
import { type Entry, type FileStore, overlay } from '@helix/files';
import { EMPTY_TREE, type Hash } from '@helix/model';
import { createdDefinition } from '@helix/project';
import type { StoredJob } from '@helix/store';
import { acceptedResult, folderOf, groupBy, type StoredPhase } from '../../jobs/graph.ts';
import { isRejection, resultOfRuns } from '../../jobs/views/attempts.ts';
import type { Manifest } from '../../project-folder/manifest.ts';
import type { ProjectFolder } from '../../project-folder/project-folder.ts';
import type { Placement } from './output.ts';

const ANALYSIS = /^(.*)\/meeting\/phase-2-analysis\/[^/]+\/output$/;
const MAX_LOG_BYTES = 64 * 1024 * 1024;

/**
 * What a bench saw can't be had again by running a command, so its failures are published. So is a
 * batch with weak items, which a person may want to finish by hand, and a panel's findings, which
 * are all the more wanted when it says no.
 */
export async function failuresOf(
  phase: StoredPhase,
  runs: RunRecord[],
  files: FileStore,
  jobId: string,
): Promise<Placement[]> {
  const { bench, merge, isCopy } = phase.definition;
  if (bench === null && merge !== 'items' && merge !== 'panel') return [];
  // Items and candidates share the folder of their phase.
  const whose = isCopy ? `${phase.record.id.split('/').slice(1).join('-')}-` : '';
  const found: Placement[] = [];
  for (const [attempt, tasks] of groupBy(runs, (run) => run.attempt)) {
    const tree = await joined(
      [...leftByFailures(tasks), await interruptedLogs(jobId, tasks, files)],
      files,
    );
    // A panel's attempts are its reviewers', so its own count stays at 0.
    const folder = `${folderOf(phase)}/failed/${whose}attempt-${Math.max(attempt, 1)}`;
    if (tree !== EMPTY_TREE) found.push({ folder, phase: null, tree });
  }
  return found;
}

/** A bench's fault spends no attempt, so one attempt may have left logs on several benches. */
function leftByFailures(tasks: RunRecord[]): Hash[] {
  const faults = tasks.filter(({ end }) => end?.kind === 'bench-fault');
  const results = faults.map(({ end }) => end?.result);
  const last = tasks.at(-1);
  if (last && isRejection(last)) results.push(resultOfRuns(tasks) ?? undefined);
  return results.flatMap((result) => result?.tree ?? []);
}

/** A task that was stopped or lost stores no output, but its bench's log was sent as it grew. */
async function interruptedLogs(jobId: string, tasks: RunRecord[], files: FileStore): Promise<Hash> {
  const entries: Entry[] = [];
  for (const { bench, end, token } of tasks) {
    if (bench === null || end?.kind !== 'interrupted') continue;
    const log = await files.readLog(jobId, `${token}.serial`, 0, MAX_LOG_BYTES);
    if (log.length === 0) continue;
    const path = `bench-logs/${bench.replace(/[^\w.-]/g, '-')}/interrupted-${entries.length + 1}.log`;
    entries.push({
      kind: 'file',
      path,
      hash: await files.putBytes(log),
      size: log.length,
      executable: false,
    });
  }
  return entries.length === 0 ? EMPTY_TREE : files.putTree(entries);
}

async function joined(all: Hash[], files: FileStore): Promise<Hash> {
  const trees = all.filter((tree) => tree !== EMPTY_TREE);
  if (trees.length <= 1) return trees[0] ?? EMPTY_TREE;
  return files.putTree(overlay(...(await Promise.all(trees.map((tree) => files.getTree(tree))))));
}

/** The first and last part of each meeting's record. Its experts publish as any phase does. */
export function meetingRecords(phases: StoredPhase[]): Placement[] {
  const byId = new Map(phases.map((phase) => [phase.record.id, phase]));
  return phases.flatMap((selection) => {
    const consultant = selection.definition.selection && byId.get(selection.record.parent ?? '');
    if (!consultant || consultant.definition.isCopy) return [];
    return [
      { folder: folderOf(selection), tree: acceptedResult(selection)?.tree },
      {
        folder: `${folderOf(consultant)}/meeting/phase-3-synthesis`,
        tree: acceptedResult(consultant)?.tree,
      },
    ].flatMap(({ folder, tree }) => (tree ? [{ folder, phase: null, tree }] : []));
  });
}

/** Empties the analyses of experts who took part in an earlier meeting, and not in this one. */
export function absentExperts({ outputs }: Manifest, phases: StoredPhase[]): Placement[] {
  const present = new Set(phases.map(({ record }) => record.id));
  const concluded = new Set(phases.filter(acceptedResult).map(folderOf));
  return outputs
    .filter(({ phase }) => phase !== null && !present.has(phase))
    .filter(({ folder }) => concluded.has(ANALYSIS.exec(folder)?.[1] ?? ''))
    .map(({ folder }) => ({ folder, phase: null, tree: EMPTY_TREE }));
}

/** Gives each sub-project that plans itself the files of a project. It replaces none. */
export async function writeCreatedProjects(
  folder: ProjectFolder,
  { phases, plan }: StoredJob,
): Promise<void> {
  for (const { definition, record } of phases) {
    if (!definition.plansItself || record.startedAt === null) continue;
    const [planner] = definition.children;
    if (planner?.work?.kind !== 'agent') continue;
    const files = createdDefinition({
      name: plan.projects[planner.project]?.name ?? definition.name,
      parent: plan.projects[definition.project]?.name ?? plan.name,
      description: planner.work.request,
    });
    for (const [name, text] of Object.entries(files)) {
      const file = `${planner.project}/${name}`;
      if (!folder.stats(file)) await folder.putText(file, text);
    }
  }
}
