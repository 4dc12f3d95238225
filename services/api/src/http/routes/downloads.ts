import path from 'node:path';
import type * as http from '@helix/client';
import {
  below,
  type Entry,
  forEachConcurrent,
  MissingBlobError,
  overlay,
  type Tree,
} from '@helix/files';
import type { Result } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { packTree } from '../../archive/pack.ts';
import { acceptedResult, folderOf, isPublished, type StoredPhase } from '../../jobs/graph.ts';
import { isJobError } from '../../jobs/job-error.ts';
import { findJob, findPhase } from '../../jobs/lookup.ts';
import { filesToFix } from '../../jobs/manual-fix.ts';
import { resultOfRuns, runsByAttempt } from '../../jobs/views/attempts.ts';
import { changesOf, patchOf, patchOfPhase } from '../../jobs/views/changes.ts';
import { phaseStatus, resultOnShow } from '../../jobs/views/job.ts';
import { junitOf } from '../../jobs/views/junit.ts';
import { reportOf } from '../../jobs/views/report.ts';
import { finalTree, overlapsOf } from '../../jobs/views/result.ts';
import { HttpError } from '../../web/http-error.ts';
import { type Call, sendDownload } from '../../web/route.ts';

const MAX_LINK_HOPS = 16;

export async function sendFile(call: Call<{ attempt?: number }>): Promise<void> {
  const { store, files } = call.api;
  const stored = await findJob(store, call.param('job'));
  // A folder called "files" in the file's path makes the router cut in the wrong place.
  const whole = `${call.param('phase')}/files/${call.param('path')}`;
  const phase =
    stored.phases.findLast(({ record }) => whole.startsWith(`${record.id}/files/`)) ??
    findPhase(stored, call.param('phase'));
  const { id } = phase.record;
  const wanted = whole.slice(`${id}/files/`.length);

  const { tree } = chosenResult(stored, phase, call.input.attempt);
  const file = fileAt(await files.getTree(tree), wanted);
  if (!file) throw new HttpError(404, `The output of "${id}" has no file "${wanted}".`);
  const content = await files.open(file.hash);
  call.response.set('content-length', String(file.size));
  await sendDownload(call, path.posix.basename(wanted), 'application/octet-stream', content);
}

export async function sendOutputs(call: Call<{ phase?: string }>): Promise<void> {
  const { store, files } = call.api;
  const stored = await findJob(store, call.param('job'));
  if (call.input.phase !== undefined) {
    const phase = findPhase(stored, call.input.phase);
    const tree =
      (await filesToFix(files, stored, phase)) ??
      (await files.getTree(chosenResult(stored, phase).tree));
    return sendArchive(call, stored, 'output', tree);
  }
  const outputs: Tree[] = [];
  for (const phase of stored.phases) {
    const result = isPublished(phase) ? acceptedResult(phase) : null;
    if (result) outputs.push(below(`${folderOf(phase)}/output`, await files.getTree(result.tree)));
  }
  await sendArchive(call, stored, 'outputs', overlay(...outputs));
}

export async function sendTree(call: Call): Promise<void> {
  const stored = await findJob(call.api.store, call.param('job'));
  await sendArchive(call, stored, 'tree', await finalTree(stored, call.api.files));
}

export async function listOverlaps({ api, param }: Call): Promise<http.Overlap[]> {
  return overlapsOf(await findJob(api.store, param('job')), api.files);
}

export async function sendDiff({ api, param, response }: Call): Promise<void> {
  const patch = await patchOf(await findJob(api.store, param('job')), api.files);
  response.type('text/plain; charset=utf-8').send(patch);
}

export async function sendPhaseDiff(call: Call<{ attempt?: number }>): Promise<void> {
  const stored = await findJob(call.api.store, call.param('job'));
  const phase = findPhase(stored, call.param('phase'));
  const result = chosenResult(stored, phase, call.input.attempt);
  const patch = await patchOfPhase(stored, phase, result, call.api.files);
  call.response.type('text/plain; charset=utf-8').send(patch);
}

export async function sendReport({
  api,
  input,
  param,
  response,
}: Call<http.ReportQuery>): Promise<void> {
  const stored = await findJob(api.store, param('job'));
  if (input.format === 'junit') {
    response.type('application/xml').send(await junitOf(stored, api.files));
    return;
  }
  const changes = await changesOf(stored, api.files).catch((error: unknown) => {
    if (isJobError(error, 'conflict')) return null;
    throw error;
  });
  response.type('text/markdown').send(reportOf(stored, changes));
}

async function sendArchive(
  call: Call,
  { job }: StoredJob,
  name: string,
  tree: Tree,
): Promise<void> {
  // First, since an answer that has begun can only be broken off, without a word of why.
  await forEachConcurrent(tree, async (entry) => {
    if (entry.kind !== 'file') return;
    await call.api.files.verify(entry.hash).catch((error: unknown) => {
      if (!(error instanceof MissingBlobError)) throw error;
      throw new MissingBlobError(error.hash, error.state, entry.path);
    });
  });
  const archive = packTree(call.api.files, tree, new Date(job.completedAt ?? Date.now()));
  return sendDownload(call, `${job.id}-${name}.tar.gz`, 'application/gzip', archive);
}

function chosenResult(stored: StoredJob, phase: StoredPhase, attempt?: number): Result {
  const { id } = phase.record;
  const result =
    attempt === undefined
      ? resultOnShow(phase)
      : resultOfRuns(runsByAttempt(stored, id).get(attempt) ?? []);
  if (result) return result;
  const detail = attempt
    ? `Attempt ${attempt} of "${id}" left no output.`
    : `Phase "${id}" has no accepted output: it is ${phaseStatus(phase.record)}.`;
  throw new HttpError(404, detail);
}

function fileAt(tree: Tree, wanted: string, hops = 0): (Entry & { kind: 'file' }) | undefined {
  const entry = tree.find((candidate) => candidate.path === wanted);
  if (entry?.kind !== 'link') return entry;
  const target = path.posix.join(path.posix.dirname(wanted), entry.target);
  return hops < MAX_LINK_HOPS ? fileAt(tree, target, hops + 1) : undefined;
}
