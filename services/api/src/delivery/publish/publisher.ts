import type { JobStatus, JobTaskCode, JobTaskOutputs, PublishTask, TaskResult } from '@helix/model';
import type { StoredJob } from '@helix/store';
import type { Api } from '../../jobs/api.ts';
import { KeyedMutex } from '../../jobs/keyed-mutex.ts';
import { repoOf, resultCommit } from '../../jobs/views/result.ts';
import { deliver } from '../branch/deliver.ts';
import { DeliveryError } from '../branch/delivery.ts';
import { hasOutputs, shortOfCompleted, updateFolder } from './folder-update.ts';

interface Failure {
  code: JobTaskCode;
  message: string;
}

interface Delivered {
  outputs: JobTaskOutputs;
  errors: Failure[];
}

/** Tells the user something that is no failure. */
type Notice = (message: string) => void;

const NOTHING: Delivered = { outputs: {}, errors: [] };
const MAX_REASONS = 5;

/** Delivers a job's results: into its project's folder, and as a branch of its repository. */
export class Publisher {
  readonly #api: Pick<Api, 'store' | 'files' | 'settings'>;
  readonly #mutex = new KeyedMutex();

  constructor(api: Pick<Api, 'store' | 'files' | 'settings'>) {
    this.#api = api;
  }

  async publish({ jobId, status }: PublishTask, notice: Notice): Promise<TaskResult> {
    const { store } = this.#api;
    const folder = (await store.readRecord(jobId))?.origin.folder ?? null;
    return this.#mutex.run(folder ?? jobId, async () => {
      // Read only now, so that a task which had to wait doesn't write an old state.
      const stored = await store.readJob(jobId);
      if (!stored) return { kind: 'finished' };
      const branch = status === 'completed' ? await this.#deliverBranch(stored) : NOTHING;
      const shown = branch.errors.length > 0 ? shortOfCompleted(status) : status;
      const errors = [...branch.errors, ...(await this.#writeFolder(stored, shown, notice))];
      return taskResultOf({ outputs: branch.outputs, errors });
    });
  }

  async #deliverBranch(stored: StoredJob): Promise<Delivered> {
    const [repo, commit] = [repoOf(stored), resultCommit(stored)];
    if (!repo || !commit) return NOTHING;
    const outputs: JobTaskOutputs = {};
    try {
      await deliver({ api: this.#api, stored, repo, commit, outputs });
      return { outputs, errors: [] };
    } catch (error) {
      if (!(error instanceof DeliveryError)) throw error;
      return { outputs, errors: [error] };
    }
  }

  async #writeFolder(stored: StoredJob, status: JobStatus, notice: Notice): Promise<Failure[]> {
    const { folder } = stored.job.origin;
    if (folder === null) return [];
    return updateFolder(folder, stored, status, this.#api.files, notice).catch(
      ({ message }: Error) => [
        { code: hasOutputs(stored) ? 'outputs_not_written' : 'status_not_written', message },
      ],
    );
  }
}

function taskResultOf({ outputs, errors }: Delivered): TaskResult {
  const worst = errors.find(({ code }) => code !== 'status_not_written') ?? errors[0];
  if (!worst) return { kind: 'finished', outputs };
  const messages = new Set([worst, ...errors].map(({ message }) => message));
  const reason = [...messages].slice(0, MAX_REASONS).join(' ');
  return { kind: 'misconfigured', reason, code: worst.code, outputs };
}
