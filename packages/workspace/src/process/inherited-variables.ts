// Which of the worker's variables reach a command. Those of toolchains are listed in toolchains.ts.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import type { PhaseTask } from '@helix/model';
import type { TaskContext } from '../task-context.ts';
import { isToolchainVariable } from './toolchains.ts';

type Variables = TaskContext['environment'];

const GENERAL = [
  /^(PATH|HOME|USER|LOGNAME|TMPDIR)$/,
  /^(LANG|LANGUAGE|LC_[A-Z]+|TZ)$/,
  /^(http|https|all|no)_proxy$/i,
];

const URL_WITH_LOGIN = /:\/\/[^/]*@/;

/** The worker's variables that every command gets, without any path that leads into `checkout`. */
export function inheritedVariables(
  all: Variables,
  checkout: string | null = null,
): Record<string, string> {
  const env: Record<string, string> = {};
  for (const name of Object.keys(all)) {
    const isGeneral = GENERAL.some((pattern) => pattern.test(name));
    const value = isGeneral || isToolchainVariable(name) ? all[name] : undefined;
    if (value === undefined || (!isGeneral && URL_WITH_LOGIN.test(value))) continue;
    const mayLeadToCode = checkout !== null && (name === 'PATH' || !isGeneral);
    const kept = value.split(':').filter((entry) => !mayLeadToCode || !leadsInto(checkout, entry));
    if (kept.length > 0) env[name] = kept.join(':');
  }
  return env;
}

/** The user's own copy of the code, if it is on this machine. */
export function userCheckout({ project }: PhaseTask, { HOME }: Variables): string | null {
  const source = project.repo?.source;
  if (source === undefined || !path.isAbsolute(source)) return null;
  // A home folder that is a repository holds all of the user's tools.
  return HOME && leadsInto(source, HOME) ? null : source;
}

function leadsInto(folder: string, file: string): boolean {
  if (!path.isAbsolute(file)) return false;
  return spellingsOf(folder).some((outer) =>
    spellingsOf(file).some((inner) => `${inner}/`.startsWith(path.join(outer, '/'))),
  );
}

function spellingsOf(file: string): string[] {
  try {
    return [path.resolve(file), realpathSync.native(file)];
  } catch {
    return [path.resolve(file)];
  }
}
