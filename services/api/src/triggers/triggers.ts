// Keeps this home's triggers, and runs each when BullMQ wakes it. A trigger only submits ordinary jobs.
import type * as http from '@helix/client';
import { type Repeat, type Table, TriggerStore } from '@helix/store';
import { messageOf } from '@helix/text';
import { ForgeError } from '../forge/forge.ts';
import type { Api } from '../jobs/api.ts';
import { forgeOf } from '../jobs/branches/forge-of.ts';
import { JobError } from '../jobs/job-error.ts';
import { KeyedMutex } from '../jobs/keyed-mutex.ts';
import { submitJob } from '../jobs/submit/submit-job.ts';
import { defineTrigger } from './define.ts';
import { issueJobs } from './issue-jobs.ts';
import { pollIssues } from './poll-issues.ts';
import type { IssueRecord, LabelTrigger, Trigger } from './records.ts';
import { runIfDue } from './schedule.ts';
import type { Submitter } from './submitter.ts';
import { triggerView } from './view.ts';

/** How soon a job scheduler that Redis has lost is made again, and a run that could not start is tried again. */
const CHECK_EVERY_MS = 30_000;

export class Triggers {
  readonly #api: Api;
  readonly #store: TriggerStore<Trigger, IssueRecord>;
  /** By trigger: the variables of the command that added it. They may be secret, and are never stored. */
  readonly #handedOver = new Map<string, Record<string, string>>();
  /** The triggers that are at work, and whether each was woken meanwhile. */
  readonly #running = new Map<string, boolean>();
  readonly #mutex = new KeyedMutex();
  #timer: NodeJS.Timeout | undefined;
  #isStopped = false;

  static async open(api: Api): Promise<Triggers> {
    const store = await TriggerStore.open<Trigger, IssueRecord>(api.settings, (id) =>
      triggers.#wake(id),
    );
    const triggers: Triggers = new Triggers(api, store);
    return triggers;
  }

  private constructor(api: Api, store: TriggerStore<Trigger, IssueRecord>) {
    this.#api = api;
    this.#store = store;
  }

  start(): void {
    const check = (): void => void this.#checkOnce();
    this.#timer = setInterval(check, CHECK_EVERY_MS * this.#api.settings.clockScale);
    check();
  }

  /** Waits for no run, since one that is cut off is taken up again where it was. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    clearInterval(this.#timer);
    await this.#store.close();
  }

  async add(request: http.TriggerRequest, by: string): Promise<http.Trigger> {
    const trigger = await defineTrigger(this.#api, request, by);
    const { id } = trigger;
    if (!(await this.#store.triggers.addIfAbsent(id, trigger))) {
      throw new JobError(
        'conflict',
        `Trigger ${id} has that label and repository already. Remove it first.`,
      );
    }
    if (request.env) this.#handedOver.set(id, request.env);
    this.#api.settings.logger.info({ trigger: id, by }, 'A trigger was added');
    await this.#checkOnce();
    return this.#view(trigger);
  }

  async list(): Promise<http.Trigger[]> {
    const all = (await this.#store.triggers.all()).sort((a, b) => a.createdAt - b.createdAt);
    return Promise.all(all.map((trigger) => this.#view(trigger)));
  }

  /** The jobs that it has started go on. */
  async remove(id: string, by: string): Promise<http.Trigger> {
    const trigger = await this.#store.triggers.get(id);
    if (!trigger) {
      throw new JobError(
        'not-found',
        `There is no trigger "${id}". \`helix trigger list\` shows them.`,
      );
    }
    await this.#mutex.run(`submit ${id}`, () => this.#store.triggers.remove(id));
    this.#handedOver.delete(id);
    this.#api.settings.logger.info({ trigger: id, by }, 'A trigger was removed');
    await this.#checkOnce();
    return this.#view(trigger);
  }

  /** Brings the job schedulers in line with the records, and wakes the schedules that are overdue. */
  async #checkOnce(): Promise<void> {
    const { homeId, logger } = this.#api.settings;
    try {
      await this.#mutex.run('ticks', async () => {
        const own = (await this.#store.triggers.all()).filter((it) => it.homeId === homeId);
        if (this.#isStopped) return;
        await this.#store.keepTicking(new Map(own.map((it) => [it.id, repeatOf(it)])));
        for (const { id, kind } of own) if (kind === 'schedule') this.#wake(id);
      });
    } catch (err) {
      if (!this.#isStopped) logger.warn({ err }, 'The triggers could not be checked');
    }
  }

  #wake(id: string): void {
    const isRunning = this.#running.has(id);
    this.#running.set(id, isRunning);
    if (isRunning || this.#isStopped) return;
    void this.#run(id)
      .catch((err: unknown) => {
        if (!this.#isStopped)
          this.#api.settings.logger.warn({ err, trigger: id }, 'A trigger failed');
      })
      .finally(() => {
        const wasWoken = this.#running.get(id);
        this.#running.delete(id);
        if (wasWoken) this.#wake(id);
      });
  }

  async #run(id: string): Promise<void> {
    const { triggers } = this.#store;
    const trigger = await triggers.get(id);
    if (trigger?.homeId !== this.#api.settings.homeId) return;
    const running =
      trigger.kind === 'schedule'
        ? runIfDue(this.#api, trigger, this.#submitterOf(trigger))
        : this.#poll(trigger);
    const changes = await running.catch((error: unknown) => ({ lastError: messageOf(error) }));
    // A forge that is slow to answer is left alone until the next tick.
    if (trigger.kind === 'label') this.#running.set(id, false);
    if (!changes || this.#isStopped || !(await this.#exists(trigger))) return;
    const { lastError: reason } = changes;
    if (reason && reason !== trigger.lastError) {
      this.#api.settings.logger.warn({ trigger: id, reason }, 'A trigger is held up');
    }
    await triggers.replaceIfPresent(id, { ...trigger, ...changes } as Trigger);
  }

  async #poll(trigger: LabelTrigger): Promise<Partial<LabelTrigger> | null> {
    const { url, source, notBefore = 0 } = trigger;
    const lastRun = Date.now();
    if (lastRun < notBefore) return null;
    const submitter = this.#submitterOf(trigger);
    try {
      const forge = await forgeOf(this.#api, { source, push: 'origin' }, submitter.env);
      // The numbers of its issues would mean other ones there.
      if (forge.url !== url)
        throw new Error(`The origin of ${source} is now ${forge.url}. Add the trigger again.`);
      const parts = {
        forge,
        jobs: issueJobs(this.#api, trigger, submitter),
        issues: this.#issuesOf(trigger),
      };
      const problems = await this.#mutex.run(url.toLowerCase(), () => pollIssues(trigger, parts));
      return { lastRun, lastError: problems.slice(0, 5).join('\n') || null };
    } catch (error) {
      const retryAt = error instanceof ForgeError ? error.retryAt : undefined;
      return { lastRun, lastError: messageOf(error), notBefore: retryAt };
    }
  }

  #submitterOf(trigger: Trigger): Submitter {
    const { id, searchPath, noSandbox } = trigger;
    const env = this.#handedOver.get(id) ?? (searchPath === null ? null : { PATH: searchPath });
    return {
      env,
      submit: (submission) =>
        this.#mutex.run(`submit ${id}`, async () => {
          if (!(await this.#exists(trigger))) throw new Error(`Trigger ${id} was removed.`);
          // Only an admin can add a trigger.
          await submitJob(this.#api, {
            ...submission,
            by: `trigger ${id}`,
            isAdmin: true,
            noSandbox,
            env,
          });
        }),
    };
  }

  /** A label's trigger that was removed and added again has the same id. */
  async #exists({ id, createdAt }: Trigger): Promise<boolean> {
    return (await this.#store.triggers.get(id))?.createdAt === createdAt;
  }

  #issuesOf({ url }: LabelTrigger): Table<IssueRecord> {
    return this.#store.issues(url.toLowerCase());
  }

  async #view(trigger: Trigger): Promise<http.Trigger> {
    const issues = trigger.kind === 'label' ? await this.#issuesOf(trigger).all() : [];
    return triggerView(
      trigger,
      issues.filter((issue) => issue.trigger === trigger.id),
    );
  }
}

function repeatOf(trigger: Trigger): Repeat {
  return trigger.kind === 'schedule'
    ? { pattern: trigger.cron, tz: trigger.timeZone }
    : { every: trigger.everyMs };
}
