import type * as api from './schemas/index.ts';
import { type ClientOptions, Connection, decode, readText } from './connection.ts';
import { RefusedError } from './errors.ts';
import {
  type ChatOptions,
  followJob,
  type FollowOptions,
  streamChat,
  watchJob,
} from './streams.ts';

type Bytes = AsyncIterable<Uint8Array>;

export interface SubmitOptions {
  /** Requests with the same key make one job. */
  idempotencyKey?: string;
}

/**
 * HELIX's HTTP API. A job id may be a unique prefix. An archive is a gzipped tar file.
 * Every method throws `UnreachableError` or `RefusedError`.
 */
export class HelixClient {
  readonly #api: Connection;

  constructor(options: ClientOptions) {
    this.#api = new Connection(options);
  }

  get url(): string {
    return this.#api.url;
  }

  /** Refused with 503 while the API has no Redis. */
  health(signal?: AbortSignal): Promise<api.Health> {
    return this.#api.json('GET', '/health', { signal });
  }

  session(): Promise<api.Session> {
    return this.#api.json('GET', '/helix/session');
  }

  signOut(): Promise<api.Session> {
    return this.#api.json('DELETE', '/helix/session');
  }

  execute(request: api.ExecuteRequest, options: SubmitOptions = {}): Promise<api.Job> {
    return this.#api.json('POST', '/helix/execute', { json: request, headers: keyed(options) });
  }

  executeArchive(
    archive: Uint8Array,
    query: api.UploadQuery = {},
    options: SubmitOptions = {},
  ): Promise<api.Job> {
    return this.#api.json('POST', '/helix/execute', { archive, query, headers: keyed(options) });
  }

  /** With `from` it is a follow-up. */
  startTask(request: api.TaskRequest, options: SubmitOptions = {}): Promise<api.Job> {
    return this.#api.json('POST', '/helix/tasks', { json: request, headers: keyed(options) });
  }

  /** Answers with the new job that does the landing. */
  land(jobId: string, request: api.LandRequest = {}): Promise<api.Job> {
    return this.#api.json('POST', `${jobPath(jobId)}/land`, { json: request });
  }

  /** Answers with the new job that opens it. */
  openPullRequest(jobId: string, request: api.OpenPullRequest = {}): Promise<api.Job> {
    return this.#api.json('POST', `${jobPath(jobId)}/pull-request`, { json: request });
  }

  branches(): Promise<api.Branch[]> {
    return this.#api.json('GET', '/helix/branches');
  }

  plan(request: api.ExecuteRequest): Promise<api.PlanPreview> {
    return this.#api.json('POST', '/helix/plan', { json: request });
  }

  /** What a project can be given. */
  params(request: api.ExecuteRequest): Promise<api.ProjectParams> {
    return this.#api.json('POST', '/helix/params', { json: request });
  }

  paramsOfArchive(archive: Uint8Array): Promise<api.ProjectParams> {
    return this.#api.json('POST', '/helix/params', { archive });
  }

  planArchive(archive: Uint8Array, query: api.UploadQuery = {}): Promise<api.PlanPreview> {
    return this.#api.json('POST', '/helix/plan', { archive, query });
  }

  /** Newest first. */
  jobs(query: api.JobSearch = {}): Promise<api.JobSummary[]> {
    return this.#api.json('GET', '/helix/jobs', { query });
  }

  job(jobId: string): Promise<api.Job> {
    return this.#api.json('GET', jobPath(jobId));
  }

  /** Null if the project has never run. */
  async latestJob(query: api.LatestJobQuery): Promise<api.Job | null> {
    try {
      return await this.#api.json('GET', '/helix/latest-job', { query });
    } catch (error) {
      if (error instanceof RefusedError && error.status === 404) return null;
      throw error;
    }
  }

  stop(jobId: string): Promise<api.StopReply> {
    return this.#api.json('DELETE', jobPath(jobId));
  }

  pause(jobId: string): Promise<api.Job> {
    return this.#api.json('POST', `${jobPath(jobId)}/pause`);
  }

  resume(jobId: string, request: api.ResumeRequest = {}): Promise<api.Job> {
    return this.#api.json('POST', `${jobPath(jobId)}/resume`, { json: request });
  }

  /** A new job with the phases, files and settings that this one was given. */
  rerun(jobId: string, request: api.RerunRequest = {}): Promise<api.Job> {
    return this.#api.json('POST', `${jobPath(jobId)}/rerun`, { json: request });
  }

  /** Refused with 409 if the phase is not waiting for that answer. */
  decide(jobId: string, phase: string, request: api.DecisionRequest): Promise<api.Job> {
    return this.#api.json('POST', `${phasePath(jobId, phase)}/decision`, { json: request });
  }

  /** Answers an agent's question, or reaches it at its work. Refused with 409 if no agent can hear it. */
  tell(jobId: string, request: api.TellRequest): Promise<api.Job> {
    return this.#api.json('POST', `${jobPath(jobId)}/messages`, { json: request });
  }

  /** Sends an archive of `output/`, fixed by hand, to the phase's gates. */
  retryFrom(jobId: string, phase: string, archive: Uint8Array, message?: string): Promise<api.Job> {
    const query = { action: 'retry', message };
    return this.#api.json('POST', `${phasePath(jobId, phase)}/decision`, { archive, query });
  }

  attempts(jobId: string, phase: string): Promise<api.Attempt[]> {
    return this.#api.json('GET', `${phasePath(jobId, phase)}/attempts`);
  }

  follow(jobId: string, options: FollowOptions = {}): AsyncGenerator<api.JobEvent> {
    return followJob(this.#api, jobId, options);
  }

  /** A job's whole state, then what changes. It ends with the job or with the connection. */
  watch(jobId: string, signal?: AbortSignal): AsyncGenerator<api.JobUpdate> {
    return watchJob(this.#api, `${jobPath(jobId)}/live`, signal);
  }

  /** What waits for a person, the oldest job first. */
  questions(): Promise<api.OpenQuestion[]> {
    return this.#api.json('GET', '/helix/questions');
  }

  async *logs(
    jobId: string,
    query: api.LogsQuery = {},
    signal?: AbortSignal,
  ): AsyncGenerator<string> {
    const path = `/helix/logs/${encodeURIComponent(jobId)}`;
    yield* decode(await this.#api.open('GET', path, { query, signal }));
  }

  /** One task's log from a byte offset. `name` is a `log` of an event or a run. */
  taskLog(jobId: string, name: string, offset = 0): Promise<Bytes> {
    const path = `${jobPath(jobId)}/logs/${encodeURIComponent(name)}`;
    return this.#api.open('GET', path, { query: { offset } });
  }

  /** A file of the accepted output, or of the given attempt's. */
  file(jobId: string, phase: string, path: string, attempt?: number): Promise<Bytes> {
    return this.#api.open('GET', filePath(jobId, phase, path, attempt));
  }

  /** Where a signed-in browser can download that file. */
  fileUrl(jobId: string, phase: string, path: string, attempt?: number): string {
    return this.url + filePath(jobId, phase, path, attempt);
  }

  /** An archive with each accepted output at `phases/<id>/output/`, or one phase's at its root. */
  outputs(jobId: string, phase?: string): Promise<Bytes> {
    return this.#api.open('GET', `${jobPath(jobId)}/outputs`, { query: { phase } });
  }

  /** An archive of the final tree. */
  tree(jobId: string): Promise<Bytes> {
    return this.#api.open('GET', `${jobPath(jobId)}/tree`);
  }

  overlaps(jobId: string): Promise<api.Overlap[]> {
    return this.#api.json('GET', `${jobPath(jobId)}/overlaps`);
  }

  /** The diff of a job or of one phase, byte for byte, since the files in it may have any encoding. */
  patch(jobId: string, phase?: string): Promise<Bytes> {
    return this.#api.open(
      'GET',
      `${phase === undefined ? jobPath(jobId) : phasePath(jobId, phase)}/diff`,
    );
  }

  async diff(jobId: string, phase?: string): Promise<string> {
    return readText(await this.patch(jobId, phase));
  }

  /** With the changes of the jobs that it follows up on. */
  async branchDiff(jobId: string): Promise<string> {
    return readText(await this.#api.open('GET', `${jobPath(jobId)}/branch-diff`));
  }

  /** What the accepted result, or the given attempt's, changed. */
  async phaseDiff(jobId: string, phase: string, attempt?: number): Promise<string> {
    const query = { attempt };
    return readText(await this.#api.open('GET', `${phasePath(jobId, phase)}/diff`, { query }));
  }

  /** Markdown for a pull request. */
  async report(jobId: string, query: api.ReportQuery = {}): Promise<string> {
    return readText(await this.#api.open('GET', `${jobPath(jobId)}/report`, { query }));
  }

  /** The pieces of a chat's next reply. */
  chat(request: api.ChatRequest, options: ChatOptions): AsyncGenerator<string> {
    return streamChat(this.#api, request, options);
  }

  costs(query: api.CostsQuery = {}): Promise<api.Costs> {
    return this.#api.json('GET', '/helix/costs', { query });
  }

  workers(query: api.WorkersQuery = {}): Promise<api.Worker[]> {
    return this.#api.json('GET', '/helix/workers', { query });
  }

  lab(): Promise<api.Lab> {
    return this.#api.json('GET', '/helix/lab');
  }

  /** Newest first. */
  benchRuns(): Promise<api.BenchRun[]> {
    return this.#api.json('GET', '/helix/bench-runs');
  }

  reserve(bench: string, request: api.ReserveRequest = {}): Promise<api.Bench> {
    return this.#api.json('POST', `${benchPath(bench)}/reserve`, { json: request });
  }

  forget(bench: string): Promise<api.Bench> {
    return this.#api.json('DELETE', benchPath(bench));
  }

  release(bench: string, request: api.ReleaseRequest = {}): Promise<api.Bench> {
    return this.#api.json('POST', `${benchPath(bench)}/release`, { json: request });
  }

  /** Tears the bench down and checks its health. It is healthy if it comes back with no quarantine. */
  checkBench(bench: string, request: api.ReleaseRequest = {}): Promise<api.Bench> {
    return this.#api.json('POST', `${benchPath(bench)}/check`, { json: request });
  }

  benchStep(bench: string, request: api.StepRequest): Promise<api.StepReply> {
    return this.#api.json('POST', `${benchPath(bench)}/step`, { json: request });
  }

  benchConsole(
    bench: string,
    request: api.ConsoleRequest,
    signal?: AbortSignal,
  ): Promise<api.ConsoleReply> {
    return this.#api.json('POST', `${benchPath(bench)}/console`, { json: request, signal });
  }

  triggers(): Promise<api.Trigger[]> {
    return this.#api.json('GET', '/helix/triggers');
  }

  addTrigger(request: api.TriggerRequest): Promise<api.Trigger> {
    return this.#api.json('POST', '/helix/triggers', { json: request });
  }

  removeTrigger(id: string): Promise<api.Trigger> {
    return this.#api.json('DELETE', `/helix/triggers/${encodeURIComponent(id)}`);
  }

  tokens(): Promise<api.NamedToken[]> {
    return this.#api.json('GET', '/helix/tokens');
  }

  createToken(request: api.TokenRequest): Promise<api.NewToken> {
    return this.#api.json('POST', '/helix/tokens', { json: request });
  }

  revokeToken(name: string): Promise<api.NamedToken> {
    return this.#api.json('DELETE', `/helix/tokens/${encodeURIComponent(name)}`);
  }

  /** Removes old jobs, and what only they needed. */
  collect(request: api.CollectRequest = {}): Promise<api.Collected> {
    return this.#api.json('POST', '/helix/gc', { json: request });
  }

  /** Reads every stored file, and names those that are missing or damaged. */
  verify(): Promise<api.Verified> {
    return this.#api.json('POST', '/helix/verify');
  }

  /** An archive of all jobs and their files, for `helix restore`. */
  backup(): Promise<Bytes> {
    return this.#api.open('GET', '/helix/backup');
  }

  /** A URL that signs a browser in and then shows the page at `next`. It holds no token. */
  async signInUrl(next = '/ui'): Promise<string> {
    const { path } = await this.#api.json<api.SignInLink>('POST', '/helix/sign-in');
    return `${this.url}${path}&next=${encodeURIComponent(next)}`;
  }
}

function jobPath(jobId: string): string {
  return `/helix/jobs/${encodeURIComponent(jobId)}`;
}

function phasePath(jobId: string, phase: string): string {
  return `${jobPath(jobId)}/phases/${encodeURIComponent(phase)}`;
}

function filePath(jobId: string, phase: string, path: string, attempt?: number): string {
  const encoded = path.split('/').map(encodeURIComponent).join('/');
  return `${phasePath(jobId, phase)}/files/${encoded}${attempt ? `?attempt=${attempt}` : ''}`;
}

function benchPath(bench: string): string {
  return `/helix/lab/${encodeURIComponent(bench)}`;
}

function keyed({ idempotencyKey }: SubmitOptions): Record<string, string> {
  return idempotencyKey ? { 'idempotency-key': idempotencyKey } : {};
}
