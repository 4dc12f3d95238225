import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { cleanEnvironment } from './environment.ts';
import { checkout, tempFolder } from './folders.ts';
import { freePort } from './ports.ts';
import { mustRun, type Outcome, type RunOptions, runProgram } from './processes.ts';
import { waitFor } from './waiting.ts';

/** The command that starts this checkout's build. */
export const builtHelix = [process.execPath, path.join(checkout, 'dist/helix.js')];

/** The same for a user who is not root: under root, user 1000 of a user namespace, with no capabilities. */
export const unprivilegedHelix = [
  ...(process.getuid() === 0 ? ['unshare', '--map-user=1000', '--map-group=1000'] : []),
  ...builtHelix,
];

export interface StreamEvent {
  id: string;
  name: string;
  phase: string | null;
  data: any;
}

/** One HELIX as a user meets it: through the command line and over HTTP. */
export class Helix {
  readonly env: Record<string, string>;
  readonly url: string;
  readonly #program: string[];

  constructor(env: Record<string, string>, program = builtHelix) {
    this.env = env;
    this.url = env.HELIX_URL ?? `http://127.0.0.1:${env.HELIX_PORT}`;
    this.#program = program;
  }

  /** `options.env` is added to this instance's own. */
  cli(args: string[], options: RunOptions = {}): Promise<Outcome> {
    return runProgram([...this.#program, ...args], this.#withOwn(options));
  }

  /** What a command prints with `--json`. It must exit with `options.code`, by default 0. */
  async json(args: string[], options: RunOptions & { code?: number } = {}): Promise<any> {
    return JSON.parse(await mustRun([...this.#program, ...args, '--json'], this.#withOwn(options)));
  }

  /** Runs a project to its end and returns the Job. */
  run(project: string, { flags = [] as string[], code = 0 } = {}): Promise<any> {
    return this.json(['run', project, ...flags], { code });
  }

  /** Starts a project and returns the job's id. */
  async submit(project: string, ...flags: string[]): Promise<string> {
    return (await this.json(['run', project, '--background', ...flags])).job_id;
  }

  /** A request with the token. `init.json` makes it a POST with that body. */
  fetch(route: string, { json, ...init }: RequestInit & { json?: unknown } = {}) {
    const headers = new Headers(init.headers);
    if (!headers.has('authorization')) {
      headers.set('authorization', `Bearer ${this.env.HELIX_TOKEN}`);
    }
    if (json === undefined) return fetch(this.url + route, { ...init, headers });
    headers.set('content-type', 'application/json');
    return fetch(this.url + route, {
      method: 'POST',
      ...init,
      headers,
      body: JSON.stringify(json),
    });
  }

  /** The body of a request that must succeed. */
  async api(route: string, init?: RequestInit & { json?: unknown }): Promise<any> {
    return JSON.parse(await this.#text(route, init));
  }

  job(id: string): Promise<any> {
    return this.api(`/helix/jobs/${id}`);
  }

  /** The Job, once it has this status or `wanted` holds for it. */
  waitForJob(id: string, wanted: string | ((job: any) => unknown), timeoutMs?: number) {
    const holds = typeof wanted === 'string' ? (job) => job.status === wanted : wanted;
    const probe = async () => {
      const job = await this.job(id);
      if (holds(job)) return job;
      if (!['completed', 'failed', 'cancelled'].includes(job.status)) return null;
      throw new Error(`The job ended before ${wanted}:\n${JSON.stringify(job, null, 2)}`);
    };
    return waitFor(`job ${id}: ${wanted}`, probe, timeoutMs);
  }

  /** All of a job's events. Resolves when the job ends. */
  async events(id: string, init?: RequestInit): Promise<StreamEvent[]> {
    const events = [];
    let fields: Record<string, string> = {};
    for (const line of (await this.#text(`/helix/stream/${id}`, init)).split('\n')) {
      const [, name, value] = /^(\w+): ?(.*)/s.exec(line) ?? [];
      if (name) fields[name] = value;
      if (line !== '' || !fields.data) continue;
      const { phase_id: phase, data } = JSON.parse(fields.data);
      events.push({ id: fields.id, name: fields.event, phase, data });
      fields = {};
    }
    return events;
  }

  async up(): Promise<void> {
    await this.json(['up']);
  }

  async down(): Promise<void> {
    await mustRun([...this.#program, 'down'], this.#withOwn({}));
  }

  async #text(route: string, init?: RequestInit): Promise<string> {
    const response = await this.fetch(route, init);
    const text = await response.text();
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${text}`);
    return text;
  }

  #withOwn<T extends RunOptions>(options: T): T {
    return { cwd: this.env.HOME, ...options, env: { ...this.env, ...options.env } };
  }
}

/** A HELIX with its own home, port and token. Nothing runs yet; end with `down()`. */
export async function createHelix(env: Record<string, string> = {}, program?: string[]) {
  const own = {
    HELIX_HOME: tempFolder(),
    HELIX_PORT: String(await freePort()),
    HELIX_TOKEN: randomBytes(24).toString('hex'),
    // Most scripted agents leave traces for their tests. `CONFINED` has the default.
    HELIX_SANDBOX: 'off',
  };
  return new Helix(cleanEnvironment({ ...own, ...env }), program);
}
