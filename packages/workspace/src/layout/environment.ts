import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { digest, type PhaseTask } from '@helix/model';
import { installedPath } from '@helix/project';
import { shellQuote } from '@helix/text';
import { misconfigured, refused } from '../failures.ts';
import { inheritedVariables, userCheckout } from '../process/inherited-variables.ts';
import type { TaskContext } from '../task-context.ts';
import type { Refused } from '../workspace.ts';

const NEVER_GIVEN = ['HELIX_TOKEN', 'HELIX_REDIS_URL'];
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
  const env = { ...inherited, ...phase.env, ...secrets };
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
