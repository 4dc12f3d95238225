// Stores the files that drafts name, and so turns the drafts into phases and projects.
import type { Hash, Phase, Project } from '@helix/model';
import { storeRules } from '../features/planning/stored-rules.ts';
import type { Freezer, FreezeTree } from '../freezer.ts';
import { cleanGlob } from '../globs.ts';
import type { ProjectDraft, UnfrozenPhase } from '../phases/scope.ts';

/** Enough to overlap the store's syncs, and few enough to stay far below the limit of open files. */
const PHASES_AT_ONCE = 8;

/** `code` is the job's repository, with the way to set it up if the project names none. */
export async function freezeProject(
  draft: ProjectDraft,
  code: Pick<Project, 'repo' | 'setup' | 'tests'>,
  freezer: Pick<Freezer, 'blob'> | undefined,
  freeze: FreezeTree,
): Promise<Project> {
  const { files, rules, project } = draft.scope;
  const { setup } = draft;
  const skills: [string, Hash][] = [];
  for (const [name, skill] of draft.skills) {
    skills.push([name, typeof skill === 'string' ? skill : await freeze(skill)]);
  }
  const named = draft.phases.flatMap(({ phase }) => phase.secrets);
  const secrets = [...new Set([...named, ...(rules.repoVariables?.secrets ?? [])])];
  const frozen: Project = {
    name: draft.name,
    folder: project,
    shared: await freeze(files.shared),
    hidden: await freeze(files.hidden),
    setup: setup
      ? {
          run: setup.run,
          key: setup.key.map(cleanGlob),
          copy: await freeze(draft.setupFiles),
        }
      : code.setup,
    sandbox: rules.sandbox,
    repo: code.repo,
    rules: null,
    ...(secrets.length > 0 && { secrets }),
    ...(code.tests && { tests: code.tests }),
    agents: rules.agents,
    defaultAgent: rules.defaults.agent,
    prices: rules.prices,
    skills: Object.fromEntries(skills),
  };
  if (!draft.plans || !freezer) return frozen;
  return { ...frozen, rules: await storeRules(frozen, draft.scope, freezer, freeze) };
}

/** The projects of these phases' children, at any depth. */
export async function freezeSubProjects(
  drafts: readonly UnfrozenPhase[],
  parent: Project,
  freezer: Pick<Freezer, 'blob'> | undefined,
  freeze: FreezeTree,
): Promise<Record<string, Project>> {
  const projects: Record<string, Project> = {};
  const code = { repo: parent.repo, setup: parent.repo && parent.setup, tests: parent.tests };
  for (const { subProject, children = [] } of drafts) {
    if (!subProject) continue;
    const project =
      'scope' in subProject
        ? await freezeProject(subProject, code, freezer, freeze)
        : { ...parent, ...subProject };
    projects[project.folder] = project;
    Object.assign(projects, await freezeSubProjects(children, project, freezer, freeze));
  }
  return projects;
}

export async function freezePhases(
  drafts: readonly UnfrozenPhase[],
  freeze: FreezeTree,
): Promise<Phase[]> {
  const phases: Phase[] = [];
  const freezeOne = async ({ phase, files, uses, children }: UnfrozenPhase): Promise<Phase> => ({
    ...phase,
    ...(children && { children: await freezePhases(children, freeze) }),
    files: await freeze(files),
    uses: await freeze(uses),
  });
  for (let start = 0; start < drafts.length; start += PHASES_AT_ONCE) {
    phases.push(...(await Promise.all(drafts.slice(start, start + PHASES_AT_ONCE).map(freezeOne))));
  }
  return phases;
}
