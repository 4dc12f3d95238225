import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { digest, EMPTY_TREE, type PhaseTask, valueVariables } from '@helix/model';
import { installedPath } from '@helix/project';
import { decodeText, shellQuote } from '@helix/text';
import { type Secrets, secretsInSettings } from '../collect/secret-files.ts';
import { misconfigured, refused } from '../failures.ts';
import { inheritedVariables, userCheckout } from '../process/inherited-variables.ts';
import type { TaskContext } from '../task-context.ts';
import type { Refused } from '../workspace.ts';

const NEVER_GIVEN = ['HELIX_TOKEN', 'HELIX_REDIS_URL'];
const LARGEST_SETTINGS_BYTES = 1024 * 1024;
const DEFAULT_PATH = '/usr/local/bin:/usr/bin:/bin';

export interface Environment {
  kind: 'environment';
  env: Record<string, string>;
}

/** The variables of a task that don't depend on its folders. Its secrets are hidden in the log. */
export function environmentFor(task: PhaseTask, context: TaskContext): Environment | Refused {
  const { phase } = task;
  const { environment } = context;
  const forbidden = phase.secrets.find((name) => NEVER_GIVEN.includes(name));
  if (forbidden) {
    return misconfigured(
      `No attempt is given ${forbidden}. Remove it from the secrets of phase "${phase.id}".`,
    );
  }
  const names = phase.secrets.filter((name) => !environment[name]);
  if (names.length > 0) return refused({ kind: 'missing-secrets', names });

  const secrets = Object.fromEntries(phase.secrets.map((name) => [name, environment[name] ?? '']));
  hideSecrets(task, context);
  const inherited = inheritedVariables(environment, userCheckout(task, environment));
  const values = valueVariables(phase, 'kind' in task && task.kind === 'work');
  const env = { ...inherited, ...phase.env, ...values, ...secrets };
  return {
    kind: 'environment',
    env: {
      ...env,
      PATH: `${helixCommandFolder(context.cache)}:${env.PATH ?? DEFAULT_PATH}`,
      HELIX_JOB_ID: task.jobId,
      HELIX_PHASE_ID: phase.id,
      HELIX_ATTEMPT: String(task.attempt),
    },
  };
}

/** Keeps the project's secrets out of the task's log and of its ending. */
export function hideSecrets({ phase, project }: PhaseTask, context: TaskContext): void {
  const names = [...phase.secrets, ...(project.secrets ?? [])];
  context.log.hide(names.flatMap((name) => context.environment[name] ?? []));
}

/** The declared secrets, and what looks like one in the files of `setup.copy`. All are hidden in the log. */
export async function secretsOf(
  { phase, project }: PhaseTask,
  context: TaskContext,
): Promise<Secrets> {
  const { files, environment, log } = context;
  const secrets = new Map<string, string>();
  for (const entry of await files.getTree(project.setup?.copy ?? EMPTY_TREE)) {
    if (entry.kind !== 'file' || entry.size > LARGEST_SETTINGS_BYTES) continue;
    const text = decodeText(await files.readBytes(entry.hash));
    for (const [value, name] of secretsInSettings(text, entry.path)) secrets.set(value, name);
  }
  for (const name of [...phase.secrets, ...(project.secrets ?? [])]) {
    if (environment[name]) secrets.set(environment[name], name);
  }
  log.hide(secrets.keys());
  return secrets;
}

let script: { text: string; name: string } | undefined;

/** A folder for `PATH` that holds only `helix`, however this installation was started. */
export function helixCommandFolder(cache: string): string {
  script ??= helixScript();
  const folder = path.join(cache, script.name);
  const file = path.join(folder, 'helix');
  if (existsSync(file)) return folder;
  mkdirSync(folder, { recursive: true });
  const draft = path.join(folder, randomUUID());
  writeFileSync(draft, script.text, { mode: 0o755 });
  renameSync(draft, file);
  return folder;
}

function helixScript(): { text: string; name: string } {
  const words = [process.execPath, installedPath('dist', 'helix.js')];
  return {
    text: `#!/bin/sh\nexec ${words.map(shellQuote).join(' ')} "$@"\n`,
    name: `bin-${digest(words).slice(0, 8)}`,
  };
}
