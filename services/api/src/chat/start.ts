import { rm } from 'node:fs/promises';
import type { JobRecord } from '@helix/engine';
import { digest } from '@helix/model';
import { titleOf } from '@helix/project';
import { isJobError } from '../jobs/job-error.ts';
import { freezeFolder } from '../jobs/submit/source.ts';
import { type Submission, submitJob } from '../jobs/submit/submit-job.ts';
import type { ChatRequestContext } from './context.ts';
import { asTranscript, fingerprint, type Message } from './messages.ts';
import { type Draft, freezeProject, projectFolder, writeProject } from './project.ts';
import type { ChatRecord } from './record.ts';

const NAME_WORDS = 4;

/** `repeated`: this very request has its job already. `busy`: the chat's last job has not ended. */
export interface Started {
  kind: 'new' | 'repeated' | 'busy';
  job: string;
}

/** Runs the last of the messages as a project of the type `simple`. */
export function startRequest(context: ChatRequestContext, messages: Message[]): Promise<Started> {
  const text = messages.at(-1)?.text ?? '';
  const isAll = messages.length === 1 && !messages[0]?.documents;
  const request = isAll ? text : `${text}\n\n${withConversation(messages)}`;
  return start(context, messages, { name: nameFor(text), request });
}

export function nameFor(request: string): string {
  const words = request.toLowerCase().match(/[\p{L}\p{N}]{1,16}/gu);
  return words?.slice(0, NAME_WORDS).join('-') ?? 'chat';
}

/** A request that is a whole conversation. Its heading becomes the job's title. */
export function asRequest(messages: Message[]): string {
  const title = titleOf(messages.find(({ role }) => role === 'user')?.text ?? null);
  return `${title === undefined ? '' : `# ${title}\n\n`}${withConversation(messages)}`;
}

function withConversation(messages: Message[]): string {
  return `This comes from the following conversation.\n\n${asTranscript(messages)}`;
}

/** The job's id follows from the chat and the messages that led to it, so a repeat finds it. */
export function start(
  context: ChatRequestContext,
  cause: Message[],
  draft: Draft,
): Promise<Started> {
  const { api, key } = context;
  const job = jobIdOf(key, fingerprint(cause));
  return context.chat.update(async (chat): Promise<Started> => {
    const own = chat.job === null || chat.onlyWatches ? null : await api.store.readRecord(chat.job);
    const known = await api.store.readRecord(job);
    if (known) {
      // The API may have died between the job's start and the writing of this record.
      if (!own || own.createdAt < known.createdAt) adopt(chat, job);
      const wasResumed = own?.origin.projectKey === known.origin.projectKey;
      return { kind: 'repeated', job: wasResumed ? own.id : job };
    }
    if (own && !own.outcome) return { kind: 'busy', job: own.id };

    const folder = projectFolder(api.settings, job);
    try {
      await writeProject(api.settings, folder, draft);
      await submit(context, { jobId: job, project: await freezeProject(api, folder) });
    } catch (error) {
      // After any other error the job may exist, and need its folder.
      if (isJobError(error, 'invalid')) await rm(folder, { recursive: true, force: true });
      throw error;
    }
    adopt(chat, job);
    return { kind: 'new', job };
  });
}

/** Runs a job's project again, as `helix run --resume` does. Returns the new job's id. */
export async function resume(
  context: ChatRequestContext,
  chat: ChatRecord,
  { id, origin }: JobRecord,
): Promise<string> {
  const { api } = context;
  const job = jobIdOf(context.key, id);
  if (!(await api.store.readRecord(job))) {
    const project = await freezeFolder(api, { project_path: origin.folder ?? '' });
    await submit(context, { jobId: job, project, resumes: true });
  }
  adopt(chat, job);
  return job;
}

/** Submits a job as the user of the chat. */
export function submit(
  { api, caller, input }: ChatRequestContext,
  job: Omit<Submission, 'by' | 'isAdmin' | 'env'>,
): Promise<void> {
  return submitJob(api, {
    ...job,
    by: caller.name,
    isAdmin: caller.role === 'admin',
    env: input.helix_env,
  });
}

function jobIdOf(chat: string, cause: string): string {
  return digest([chat, cause]).slice(0, 12);
}

function adopt(chat: ChatRecord, job: string): void {
  Object.assign(chat, { job, onlyWatches: false, told: 0 });
}
