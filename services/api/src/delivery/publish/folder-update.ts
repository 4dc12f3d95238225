import { statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { JobRecord, RunRecord } from '@helix/engine';
import { type FileStore, yieldPeriodically } from '@helix/files';
import { digest, EMPTY_TREE, type JobStatus, type Result } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { listSome } from '@helix/text';
import {
  acceptedResult,
  folderOf,
  groupBy,
  isHidden,
  isPublished,
  type StoredPhase,
} from '../../jobs/graph.ts';
import { resultOfRuns } from '../../jobs/views/attempts.ts';
import { type Manifest, readManifest, writeManifest } from '../../project-folder/manifest.ts';
import { ProjectFolder } from '../../project-folder/project-folder.ts';
import { absentExperts, failuresOf, meetingRecords, writeCreatedProjects } from './extra-files.ts';
import { type Placement, publishOutput } from './output.ts';
import { statusFile } from './status-file.ts';

const STATUS_FILE = 'status.yaml';

let lastTurn: Promise<void> = Promise.resolve();

/** An update blocks for some milliseconds. When many jobs end at once, requests get in between. */
function ownTurn(): Promise<void> {
  return (lastTurn = lastTurn.then(() => setImmediate()));
}

/** What kept a file from being written. */
export interface FolderError {
  code: 'outputs_not_written' | 'status_not_written';
  message: string;
}

/** Makes the folder show the job. It throws only before it has written anything. */
export async function updateFolder(
  root: string,
  stored: StoredJob,
  status: JobStatus,
  files: FileStore,
  notice: (message: string) => void = () => {},
): Promise<FolderError[]> {
  await ownTurn();
  if (!statSync(root, { throwIfNoEntry: false })) throw new Error(`The folder ${root} is gone.`);
  const project = new ProjectFolder(root);
  const manifest = readManifest(project);
  if (showsNewerJob(manifest, stored.job)) return [];

  const { id, createdAt } = stored.job;
  const outputs = new Map(manifest.outputs.map((output) => [output.folder, output]));
  const save = (): Promise<void> =>
    writeManifest(project, { ...manifest, job: { id, createdAt }, outputs: [...outputs.values()] });
  // Another job's entry is looked at even if its tree is the same: the user may have touched it.
  const wanted = [...(await placements(stored, files)), ...meetingRecords(stored.phases)];
  const due = wanted.filter(({ folder, tree }) => {
    const shown = outputs.get(folder);
    return shown?.job !== id || shown.tree !== tree;
  });

  // Were we to crash halfway, `--resume` would take the mixture for the user's edit.
  const rewritten = due.flatMap(({ folder }) => outputs.get(folder) ?? []);
  for (const output of rewritten) output.tree = null;
  if (rewritten.length > 0) await save();

  const errors: FolderError[] = [];
  const note = (error: unknown, isOutput = false): void => {
    const code = isOutput ? 'outputs_not_written' : 'status_not_written';
    errors.push({ code, message: (error as Error).message });
  };
  const outdated = [
    ...outdatedFailures(manifest, due, id),
    ...absentExperts(manifest, stored.phases),
  ];
  await writeCreatedProjects(project, stored).catch(note);
  const pace = yieldPeriodically();
  for (const placement of [...outdated, ...due]) {
    await pace();
    const earlier = outputs.get(placement.folder)?.files ?? [];
    try {
      const content = await publishOutput(project, files, placement, earlier);
      outputs.set(placement.folder, { ...placement, job: id, ...content });
    } catch (error) {
      // An earlier job's files that stay would pass for this job's output.
      const hasFiles = placement.tree !== EMPTY_TREE || earlier.length > 0;
      note(error, placement.phase !== null && hasFiles);
    }
  }
  const losesOutput = errors.some(({ code }) => code === 'outputs_not_written');
  const shown = losesOutput ? shortOfCompleted(status) : status;
  try {
    manifest.status = await writeStatus(project, manifest.status, (earlier) =>
      statusFile(stored, shown, earlier),
    );
  } catch (error) {
    note(error);
  }
  await save().catch(note);
  const [first] = project.moved;
  if (first) {
    const names = listSome(project.moved.map(({ from }) => from));
    const place = first.to.split('/').slice(0, 3).join('/');
    notice(`To make room for this job's files, HELIX moved your ${names} to ${root}/${place}.`);
  }
  return errors;
}

/** `status.yaml` never calls a job complete whose delivery is failing. The next batch says why. */
export function shortOfCompleted(status: JobStatus): JobStatus {
  return status === 'completed' ? 'running' : status;
}

/** Whether the job has an accepted output with a file in it. */
export function hasOutputs({ phases }: StoredJob): boolean {
  return phases.some((phase) => {
    return isPublished(phase) && (acceptedResult(phase)?.tree ?? EMPTY_TREE) !== EMPTY_TREE;
  });
}

/** A time in the future comes from another machine's clock, and would block every job. */
function showsNewerJob({ job: shown }: Manifest, job: JobRecord): boolean {
  return shown !== null && shown.createdAt > job.createdAt && shown.createdAt <= Date.now();
}

/** Empties the failures of earlier jobs, once their phase has something newer to show. */
function outdatedFailures({ outputs }: Manifest, due: Placement[], jobId: string): Placement[] {
  const phaseFolder = (folder: string): string => folder.replace(/(output|failed\/[^/]+)$/, '');
  const renewed = new Set(due.map(({ folder }) => phaseFolder(folder)));
  return outputs
    .filter(({ phase, job, files }) => phase === null && job !== jobId && files.length > 0)
    .filter(({ folder }) => /\/failed\/[^/]+$/.test(folder) && renewed.has(phaseFolder(folder)))
    .map(({ folder }) => ({ folder, phase: null, tree: EMPTY_TREE }));
}

async function placements(
  { job, phases, runs }: StoredJob,
  files: FileStore,
): Promise<Placement[]> {
  const runsByPhase = groupBy(runs, ({ phase }) => phase);
  // A plan has been accepted once its phases are there, even though its planner ends only with them.
  const planners = new Set(
    phases.map(({ record }) => record.role === 'generated' && record.parent),
  );
  const found: Placement[] = [];
  for (const phase of phases) {
    const { id } = phase.record;
    if (isHidden(id)) continue;
    const own = runsByPhase.get(id) ?? [];
    const tree = (acceptedResult(phase) ?? (planners.has(id) ? planOf(phase, own) : null))?.tree;
    if (tree && isPublished(phase))
      found.push({ folder: `${folderOf(phase)}/output`, phase: id, tree });
    found.push(...(await failuresOf(phase, own, files, job.id)));
  }
  return found;
}

/** Null for a reused plan, which an earlier job has published and the user may have edited since. */
function planOf({ record }: StoredPhase, runs: RunRecord[]): Result | null {
  return record.reused ? null : resultOfRuns(runs);
}

/** Returns the digest of what it wrote. */
async function writeStatus(
  project: ProjectFolder,
  lastWritten: string | null,
  textAfter: (earlier: string) => string,
): Promise<string> {
  const found = project.readText(STATUS_FILE);
  const isOurs = found !== null && digest(found) === lastWritten;
  const text = textAfter(isOurs ? found : '');
  if (found !== text) {
    if (project.stats(STATUS_FILE) && !isOurs) project.setAside(STATUS_FILE);
    await project.putText(STATUS_FILE, text);
  }
  return digest(text);
}
