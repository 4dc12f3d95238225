// What a label trigger does with jobs. They are ordinary tasks and follow-ups.
import type { JobRecord } from '@helix/engine';
import { digest } from '@helix/model';
import type { Api } from '../jobs/api.ts';
import { sendCommand } from '../jobs/commands.ts';
import { JobError } from '../jobs/job-error.ts';
import { freezeFolder, type FrozenProject } from '../jobs/submit/source.ts';
import { freezeTask } from '../jobs/submit/task.ts';
import type { Amount, IssueRecord, LabelTrigger, Working } from './records.ts';
import type { Submitter } from './submitter.ts';

export interface OpenQuestion {
  jobId: string;
  phase: string;
  attempt: number;
  /** No reply can answer `other`: it is about a budget, a secret or the machine. */
  kind: 'question' | 'escalation' | 'approval' | 'other';
  message: string;
  /** Tells it from the job's earlier questions, though their words be the same. */
  key: string;
}

export interface IssueJobs {
  /** The job, or the one that has resumed it. */
  read(jobId: string): Promise<JobRecord | null>;
  start(issue: IssueRecord, stage: Working): Promise<void>;
  question(jobId: string): Promise<OpenQuestion | null>;
  answer(question: OpenQuestion, text: string, by: string): Promise<void>;
}

export function issueJobs(api: Api, trigger: LabelTrigger, submitter: Submitter): IssueJobs {
  const { store, forwardedEnv, settings } = api;
  const { env } = submitter;

  async function freeze({ number, pull }: IssueRecord, stage: Working): Promise<FrozenProject> {
    const earlier = stage.undelivered.at(-1);
    if (earlier === undefined) {
      const start = pull
        ? { from: pull.job }
        : { ...trigger.flags, repo: trigger.source, issue: number };
      return freezeTask(api, { ...start, task: stage.task, env }, true);
    }
    const folder = (await store.readRecord(earlier))?.origin.folder;
    if (!folder) throw new JobError('not-found', `Job ${earlier} is gone, and its work with it.`);
    return freezeFolder(api, { project_path: folder, env });
  }

  return {
    async read(jobId) {
      const record = await store.readRecord(jobId);
      return record && ((await store.latestJob(record.origin.projectKey)) ?? record);
    },

    async start(issue, stage) {
      const project = withBudget(await freeze(issue, stage), stage.budget);
      await submitter.submit({ jobId: stage.job, project, resumes: stage.undelivered.length > 0 });
    },

    async question(jobId) {
      for (const { record } of (await store.readJob(jobId))?.phases ?? []) {
        const { id: phase, attempts: attempt, stage, loop, generation } = record;
        if (stage.name !== 'waiting') continue;
        const { kind, message } = stage.question;
        const takesReply = kind === 'question' || kind === 'escalation' || kind === 'approval';
        const key = digest([
          jobId,
          phase,
          generation,
          attempt,
          loop.messages?.length,
          kind,
          message,
        ]);
        return { jobId, phase, attempt, kind: takesReply ? kind : 'other', message, key };
      }
      return null;
    },

    async answer({ jobId, phase, attempt, kind }, text, by) {
      const addressee = { jobId, phase, attempt, by };
      // The services may have been restarted while the question waited.
      await forwardedEnv.during(jobId, settings.handedOver.has(jobId) ? null : env, () =>
        sendCommand(
          store,
          kind === 'escalation'
            ? { kind: 'decide', ...addressee, action: 'retry', message: text, tree: null }
            : { kind: 'tell', ...addressee, text },
        ),
      );
    },
  };
}

/** Like the default budget, it holds for an agent whether or not its model has a price. */
function withBudget(project: FrozenProject, share: Amount): FrozenProject {
  const { usd = Infinity, tokens = Infinity } = project.plan.budget ?? {};
  const budget = { usd: Math.min(usd, share.usd), tokens: Math.min(tokens, share.tokens) };
  return { ...project, plan: { ...project.plan, budget: { ...budget, isDefault: true } } };
}
