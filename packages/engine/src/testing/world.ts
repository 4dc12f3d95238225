import { resultHash } from '@helix/model';
import { decide, restoreJob, restoreState } from '../index.ts';
import { feedback, plan, worker } from './plans.ts';

const copy = (value) => JSON.parse(JSON.stringify(value));

/** The engine with a store made of maps, in which a test plays the workers and the people. */
export class World {
  now = 1_000_000;
  state = restoreState(null, 1000);
  shared = null;
  jobs = new Map();
  resultCache = new Map();
  /** Tasks that are out, by token. */
  tasks = new Map();
  revoked = new Set();
  delivered = [];

  constructor(workers = [worker('phase-runner'), worker('gate-runner')]) {
    this.workers = workers;
    this.tick(0);
  }

  feed(...inputs) {
    for (const input of inputs) this.#recall(input.command?.jobId ?? input.jobId);
    const decided = decide(this.state, copy(inputs), this.now);
    for (const changes of decided.jobs.values()) this.#store(changes);
    if (decided.shared) this.shared = copy(decided.shared);
    for (const { pool, task } of decided.deliveries) {
      this.tasks.set(task.token, { ...copy(task), pool });
      this.delivered.push(this.tasks.get(task.token));
    }
    for (const token of decided.revoked) this.revoked.add(token);
    for (const token of decided.ended) this.tasks.delete(token);
    return decided;
  }

  tick(ms = 1000) {
    this.now += ms;
    this.feed({ kind: 'workers', workers: this.workers });
  }

  /** A new leader knows only what was stored. */
  restart() {
    this.state = restoreState(copy(this.shared), 1000);
    for (const [id, job] of this.jobs) if (!job.retired) this.#recall(id);
    this.tick(0);
  }

  command(command) {
    const input = { kind: 'command', id: 'c', command: { jobId: 'job', by: 'tester', ...command } };
    return this.feed(input).replies.get('c');
  }

  submit(phases, { jobId = 'job', origin = {}, reuse = null, ...fields } = {}) {
    const from = { projectKey: jobId, homeId: 'home', folder: null, agents: [], listed: true };
    const submission = { jobId, plan: plan(phases, fields), origin: { ...from, ...origin }, reuse };
    return this.command({ kind: 'submit', ...submission });
  }

  answer(phase, action, fields = {}) {
    return this.command({ kind: 'decide', phase, action, message: null, tree: null, ...fields });
  }

  /** What `--resume` would be given. */
  reuse(fields = {}) {
    const memos = {};
    for (const [name, memo] of [...this.resultCache].reverse()) {
      (memos[name.slice(name.indexOf(':') + 1)] ??= []).push(memo);
    }
    return { memos, edited: {}, unfinished: null, ...fields };
  }

  /** The tasks that are current, as `kind phase`. */
  out() {
    return this.#current().map((task) => `${task.kind} ${task.phase?.id ?? ''}`.trim());
  }

  task(name) {
    const found = this.#current().find((it) => (it.phase?.id ?? it.kind) === name);
    if (!found) throw new Error(`No task for "${name}" is out, only: ${this.out().join(', ')}`);
    return found;
  }

  report(task, ending, fields = {}) {
    const { jobId = null, token } = typeof task === 'string' ? this.task(task) : task;
    return this.feed({ kind: 'report', jobId, token, worker: 'w', ending, ...fields });
  }

  done(id, tree = `tree of ${id}`, fields = {}) {
    this.report(id, { kind: 'done', result: { tree } }, fields);
  }

  crash(id, blame = 'own') {
    this.report(id, { kind: 'rejected', feedback: feedback('Exit 1.'), blame, result: null });
  }

  judge(id, passed, { message = passed ? 'Fine.' : 'Wrong.', ...fields } = {}) {
    const gates = [{ gate: 'tests_pass', passed, message, details: {} }];
    const judged = resultHash(this.task(id).result);
    const verdict = { judged, missing: [], gates, blame: 'own', logTail: '', ...fields };
    this.report(id, { kind: 'checked', verdict });
  }

  /** One attempt, and the verdict on it. */
  attempt(id, tree, passed, fields) {
    this.done(id, tree);
    this.judge(id, passed, fields);
  }

  job(jobId = 'job') {
    return this.jobs.get(jobId).record;
  }

  phase(id, jobId = 'job') {
    return this.jobs.get(jobId).phases.get(id);
  }

  stages(jobId = 'job') {
    const records = [...this.jobs.get(jobId).phases.values()];
    return Object.fromEntries(records.map(({ id, stage }) => [id, stage.name]));
  }

  events(jobId = 'job') {
    return this.jobs.get(jobId).events;
  }

  #current() {
    return [...this.tasks.values()].filter(({ token }) => !this.revoked.has(token));
  }

  #store({ record, plan, created, definitions, phases, runs, cacheEntries, events, retired }) {
    if (created) {
      const maps = { definitions: new Map(), phases: new Map(), runs: new Map() };
      this.jobs.set(record.id, { ...maps, events: [], reuse: copy(created.reuse) });
    }
    const job = this.jobs.get(record.id);
    Object.assign(job, copy({ record, plan, retired }));
    update(job.definitions, definitions);
    update(job.phases, phases);
    update(this.resultCache, cacheEntries);
    for (const run of runs) job.runs.set(run.token, copy(run));
    job.events.push(...copy(events));
  }

  #recall(id) {
    const job = this.jobs.get(id);
    if (!job || this.state.jobs.has(id)) return;
    const phases = [...job.phases.values()]
      .sort((a, b) => a.position - b.position)
      .map((record) => ({ definition: job.definitions.get(record.id), record }));
    const { record, plan, reuse, runs } = job;
    restoreJob(this.state, copy({ job: record, plan, reuse, phases, runs: [...runs.values()] }));
  }
}

function update(map, changes) {
  for (const [key, value] of changes) {
    map.delete(key);
    if (value !== null) map.set(key, copy(value));
  }
}
