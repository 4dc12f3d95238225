import { setTimeout as sleep } from 'node:timers/promises';
import type { LogsQuery } from '@helix/client';
import type { RunRecord } from '@helix/engine';
import { JobWatch, restAfter } from '../../jobs/job-watch.ts';
import { findJob, findPhase, findRecord } from '../../jobs/lookup.ts';
import { HttpError } from '../../web/http-error.ts';
import { type Call, startStream, write } from '../../web/route.ts';

const CHUNK_BYTES = 256 * 1024;
/** Logs are files, so nothing announces that one has grown. */
const POLL_MS = 200;
const NEWLINE = 0x0a;
const STEP_LABELS: Partial<Record<RunRecord['kind'], string>> = {
  check: ', gates',
  merge: ', merge',
};

/** What is kept of a job while its logs are sent, which takes as long as the reader likes. */
interface Sources {
  runs: RunRecord[];
  hasEnded: boolean;
  /** When the job may be read again. */
  restsUntil: number;
}

export async function streamLogs(call: Call<LogsQuery>): Promise<void> {
  const { store } = call.api;
  const { follow = false } = call.input;
  const { id: jobId } = await findRecord(store, call.param('job'));
  let sources = await readSources(call, jobId, { checksPhase: true });
  const printer = new LogPrinter(call, jobId);

  startStream(call, 'text/plain');
  const watch = new JobWatch(store, jobId, call.signal);
  try {
    // The first reading was taken before the watch began.
    for (let stale = true; sources; stale = (await watch.changes(0)) || stale) {
      const goesOn = follow && !sources.hasEnded;
      for (const run of sources.runs) await printer.print(run, goesOn);
      if (!goesOn) break;
      await sleep(POLL_MS, undefined, { signal: call.signal });
      if (!stale || performance.now() < sources.restsUntil) continue;
      stale = false;
      sources = await readSources(call, jobId, { checksPhase: false });
    }
  } finally {
    watch.close();
  }
  call.response.end();
}

/** A generated phase may be dropped while it is followed, so only the first reading checks it. */
async function readSources(
  { api, input: { phase } }: Call<LogsQuery>,
  jobId: string,
  { checksPhase }: { checksPhase: boolean },
): Promise<Sources | null> {
  const began = performance.now();
  const stored = await api.store.readJob(jobId);
  if (!stored) return null;
  if (checksPhase && phase !== undefined) findPhase(stored, phase);
  return {
    runs: stored.runs.filter((run) => belongsTo(run, phase)),
    hasEnded: stored.job.completedAt !== null,
    restsUntil: began + restAfter(performance.now() - began),
  };
}

/** One task's log as it was written, or a further one such as `<token>.transcript`. */
export async function sendTaskLog(call: Call<{ offset: number }>): Promise<void> {
  const { jobId, name } = await findLog(call);
  startStream(call, 'text/plain');
  for (let { offset } = call.input; ;) {
    const bytes = await call.api.files.readLog(jobId, name, offset, CHUNK_BYTES);
    if (bytes.length === 0) break;
    await write(call, bytes);
    offset += bytes.length;
  }
  call.response.end();
}

async function findLog({ api, param }: Call): Promise<{ jobId: string; name: string }> {
  const { job, runs } = await findJob(api.store, param('job'));
  const name = param('name');
  const isKnown = runs.some(({ token }) => name === token || name.startsWith(`${token}.`));
  if (isKnown && /^[\w.-]+$/.test(name)) return { jobId: job.id, name };
  throw new HttpError(404, `Job ${job.id} has no log "${name}".`);
}

function belongsTo(run: RunRecord, phase: string | undefined): boolean {
  return phase === undefined || run.phase === phase || run.phase?.startsWith(`${phase}/`) === true;
}

/** Joins the logs of tasks as `tail` does: a header comes whenever the source changes. */
class LogPrinter {
  readonly #call: Call;
  readonly #jobId: string;
  readonly #offsets = new Map<string, number | 'done'>();
  #current: string | null = null;
  #atLineStart = true;

  constructor(call: Call, jobId: string) {
    this.#call = call;
    this.#jobId = jobId;
  }

  /** Prints what is new. If it will be called again, a running task's half line is held back. */
  async print(run: RunRecord, again: boolean): Promise<void> {
    let offset = this.#offsets.get(run.token) ?? 0;
    if (offset === 'done') return;
    for (let full = true; full;) {
      let bytes = await this.#call.api.files.readLog(this.#jobId, run.token, offset, CHUNK_BYTES);
      full = bytes.length === CHUNK_BYTES;
      if (again && !run.end && !full) bytes = bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
      if (bytes.length > 0) await this.#send(run, bytes);
      offset += bytes.length;
    }
    this.#offsets.set(run.token, run.end ? 'done' : offset);
    if (run.end?.message) {
      const gap = this.#atLineStart || this.#current !== run.token ? '' : '\n';
      await this.#send(run, Buffer.from(`${gap}[${run.end.kind}] ${run.end.message}\n`));
    }
  }

  async #send(run: RunRecord, bytes: Buffer): Promise<void> {
    if (this.#current !== run.token) {
      const label = STEP_LABELS[run.kind] ?? '';
      const source = run.phase === null ? run.kind : `${run.phase}, attempt ${run.attempt}${label}`;
      await write(this.#call, `${this.#atLineStart ? '' : '\n'}==> ${source} <==\n`);
      this.#current = run.token;
    }
    await write(this.#call, bytes);
    this.#atLineStart = bytes.at(-1) === NEWLINE;
  }
}
