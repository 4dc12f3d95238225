import type { InputRule, Phase, PlanLimits, Project } from '@helix/model';
import type { FileCatalog } from '../folder/file-catalog.ts';
import type { ProjectFolder } from '../folder/project-folder.ts';
import type { Skills } from '../folder/skills.ts';
import type { TreeFile } from '../freezer.ts';
import type { ProjectDraft } from '../loader/read-project.ts';
import type { Rules } from '../rules/rules.ts';

/** Where a list of phases belongs. */
export interface Scope {
  /** Put before each id: `''`, or a parent's id and a slash. */
  prefix: string;
  /** A key of `Plan.projects`. */
  project: string;
  rules: Rules;
  files: FileCatalog;
  installation: ProjectFolder;
  skills: () => Skills;
  context: Context;
  /** The folder that has `sub-projects/`. */
  subProjects: ProjectFolder | null;
  /** Null for a list that the user wrote. */
  terms: PlanLimits | null;
}

/** What every phase of a sub-project gets from the parent. */
export interface Context {
  rules: InputRule[];
  files: TreeFile[];
}

/** A phase whose files have been chosen, but not stored. */
export interface Draft {
  phase: Omit<Phase, 'files' | 'uses'>;
  files: TreeFile[];
  /** Phases that use the same files have the same list, which is then stored once. */
  uses: TreeFile[];
  /** They become `phase.children`. */
  children?: Draft[];
  /** The project that its children belong to. One that plans itself has nothing of its own. */
  subProject?: ProjectDraft | Pick<Project, 'name' | 'folder'>;
}
