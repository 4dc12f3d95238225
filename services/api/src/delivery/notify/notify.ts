import { existsSync } from 'node:fs';
import { mkdir, realpath } from 'node:fs/promises';
import {
  failureClocks,
  type Notify,
  type NotifyTask,
  sandboxOf,
  type TaskResult,
} from '@helix/model';
import type { StoredJob } from '@helix/store';
import { inheritedVariables, type TaskContext, TaskSandbox } from '@helix/workspace';
import { type Api, ownUrl } from '../../jobs/api.ts';
import { type Notice, noticeOf } from './notice.ts';
import { postWebhook } from './webhook.ts';

const COMMAND_TIMEOUT_MS = 60_000;
const VARIABLE_LENGTH = 4000;
/** With these a command can show a notification on the user's desktop. */
const DESKTOP = ['DISPLAY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR', 'DBUS_SESSION_BUS_ADDRESS'];

/** Tells every target, whatever becomes of the others. */
export async function notify(
  { store, settings }: Pick<Api, 'store' | 'settings'>,
  task: NotifyTask,
  context: TaskContext,
): Promise<TaskResult> {
  const stored = await store.readJob(task.jobId);
  if (!stored) return { kind: 'finished' };
  const notice = noticeOf(
    stored,
    task.status,
    settings.publicUrl ?? settings.url ?? ownUrl(settings),
  );
  const { webhookRetryMs } = failureClocks(settings.clockScale);
  const failures = await Promise.all(
    task.targets.map((target) =>
      target.kind === 'webhook'
        ? callWebhook(target, notice, context, webhookRetryMs)
        : runCommand(target.run, notice, stored, context),
    ),
  );
  const reason = failures.filter(Boolean).join(' ');
  return reason ? { kind: 'misconfigured', reason } : { kind: 'finished' };
}

async function callWebhook(
  { url, secretEnv }: Notify & { kind: 'webhook' },
  notice: Notice,
  { environment, signal }: TaskContext,
  firstPauseMs: number,
): Promise<string | null> {
  const secret = secretEnv === null ? null : environment[secretEnv];
  if (secret === undefined || secret === '') {
    return `The webhook can't be signed: ${secretEnv} has no value. Export it before \`helix run\`.`;
  }
  return postWebhook(url, notice, secret, signal, firstPauseMs);
}

async function runCommand(
  line: string,
  notice: Notice,
  { job, plan }: StoredJob,
  context: TaskContext,
): Promise<string | null> {
  const { environment, log, scratch, signal } = context;
  await mkdir(scratch, { recursive: true });
  const root = await realpath(scratch);
  // Otherwise it is the user's own command, and may need their desktop.
  const policy = plan.sandbox?.confines === 'all' ? sandboxOf(plan.sandbox, null, undefined) : null;
  const sandbox = policy && (await TaskSandbox.open(policy, { owner: plan.name, context, root }));
  if (sandbox && 'problem' in sandbox) return sandbox.problem;
  const processes = sandbox?.runner({}) ?? context.processes;
  const { folder } = job.origin;
  const cwd = !sandbox && folder !== null && existsSync(folder) ? folder : root;
  const env = { ...inheritedVariables(environment), ...variablesOf(notice) };
  for (const name of DESKTOP) if (environment[name]) env[name] = environment[name];
  const exit = await processes.start({
    argv: ['/bin/sh', '-c', line],
    cwd,
    env,
    input: `${JSON.stringify(notice)}\n`,
    timeoutMs: COMMAND_TIMEOUT_MS,
    signal,
    onOutput: (chunk) => log.write(chunk),
  }).exit;
  if (exit.kind === 'exited' && exit.code === 0) return null;
  const how = exit.kind === 'exited' ? `exit code ${exit.code}` : exit.kind.replace('-', ' ');
  return `The notify command failed (${how}). \`helix logs ${notice.job_id}\` has its output.`;
}

function variablesOf(notice: Notice): Record<string, string> {
  // A variable can hold no NUL, and only so much. Standard input has the whole text.
  const fit = (text: string): string => text.replaceAll('\0', '').slice(0, VARIABLE_LENGTH);
  return {
    HELIX_JOB_ID: notice.job_id,
    HELIX_PROJECT: notice.project,
    HELIX_TITLE: fit(notice.title),
    HELIX_STATUS: notice.status,
    HELIX_MESSAGE: fit(notice.text),
    HELIX_BRANCH: notice.branch ?? '',
    HELIX_JOB_URL: notice.url,
  };
}
