// A HELIX whose agent, `script`, runs whatever a test tells it to, and the steps that the tests share.
import fs from 'node:fs';
import path from 'node:path';
import { gitIn, type Helix, readText, tempFolder, writeFiles } from '../support/index.ts';

export function commit(repo, files, message = 'Edit by hand') {
  writeFiles(repo, files);
  gitIn(repo, 'add', '--all');
  gitIn(repo, 'commit', '--quiet', `--message=${message}`);
  return gitIn(repo, 'rev-parse', 'HEAD');
}

export const filesOn = (repo, ref) => gitIn(repo, 'ls-tree', '-r', '--name-only', ref).split('\n');

export class Team {
  readonly #folder = tempFolder();

  constructor(readonly helix: Helix) {
    const command = `cat > ${this.#folder}/prompt-$(ls ${this.#folder} | wc -l); sh ${this.#folder}/script`;
    writeFiles(helix.env.HELIX_HOME, {
      'config/agents.yaml': { agents: { script: { kind: 'command', command } } },
    });
  }

  /** What the agent does from now on. Its prompts so far are forgotten. */
  does(script) {
    for (const name of fs.readdirSync(this.#folder)) fs.rmSync(path.join(this.#folder, name));
    writeFiles(this.#folder, { script });
  }

  prompts() {
    const names = fs.readdirSync(this.#folder).filter((name) => name.startsWith('prompt'));
    return names.sort().map((name) => readText(this.#folder, name));
  }

  /** Goes through the API, which spares the start of a command. */
  async do(repo, script, request = {}, status = 'completed') {
    this.does(script);
    const first = request.from ? {} : { repo, agent: 'script', check: ['true'] };
    const json = { task: 'Do the work', ...first, ...request };
    const job = await this.ended(await this.helix.api('/helix/tasks', { json }), status);
    this.does('exit 1');
    return job;
  }

  startLanding(job, json = {}) {
    return this.helix.api(`/helix/jobs/${job.job_id}/land`, { json });
  }

  async land(job, json = {}, status = 'completed') {
    return this.ended(await this.startLanding(job, json), status);
  }

  async ended({ job_id: id }, status = 'completed') {
    const job = await this.helix.waitForJob(
      id,
      (it) => it.completed_at || it.status === 'waiting',
      60_000,
    );
    const why = job.error ?? job.question?.message ?? '';
    expect(job.status === status ? status : `${job.status}: ${why}`).toBe(status);
    return job;
  }

  /** The message with which a request is refused. */
  async refusal(route, json) {
    const response = await this.helix.fetch(route, { json });
    expect(response.status).toBeGreaterThanOrEqual(400);
    return (await response.json()).detail;
  }
}
