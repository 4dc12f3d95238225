import type { Hash, InputRule, Project } from '@helix/model';
import type { Rules } from '../../config/rules.ts';
import { subProjectFiles } from '../../folder/own-files.ts';
import type { Freezer, FreezeTree } from '../../freezer.ts';
import type { Scope } from '../../phases/scope.ts';

export const RULES_FORMAT = 1;

/** The blob of `Project.rules`: all that a worker needs to read a plan as the loader would. */
export interface StoredRules {
  format: number;
  rules: Rules;
  project: Project;
  context: { rules: InputRule[]; files: Hash };
  /** A tree with the project's `sub-projects/`, which a plan may name. */
  subProjects: Hash;
}

export async function storeRules(
  project: Project,
  { rules, context, files }: Scope,
  freezer: Pick<Freezer, 'blob'>,
  freeze: FreezeTree,
): Promise<Hash> {
  const stored: StoredRules = {
    format: RULES_FORMAT,
    rules: { ...rules, hasHidden: files.hidden.length > 0 || project.repo?.hidden !== undefined },
    project,
    context: { rules: context.rules, files: await freeze(context.files) },
    subProjects: await freeze(subProjectFiles(files.folder)),
  };
  return freezer.blob(Buffer.from(JSON.stringify(stored)));
}
