// Loads the plan that a planner wrote, on a worker that has only what the job stored.
import type { GeneratedPlan, Hash, PhaseTask, PlanLimits } from '@helix/model';
import { parseDocument } from '../documents/document.ts';
import { hasErrors, type Problem, sortAndDedupe } from '../documents/problem.ts';
import { SourceLocation } from '../documents/source-location.ts';
import { isMapping } from '../documents/values.ts';
import { hasRoom } from '../features/planning/enforce-list.ts';
import { RULES_FORMAT, type StoredRules } from '../features/planning/stored-rules.ts';
import { compilePhases } from '../features/registry.ts';
import {
  withInnerMerges,
  withLastMerge,
  withRepoVariables,
} from '../features/repository/phases.ts';
import { FileCatalog } from '../folder/file-catalog.ts';
import { FileWalker } from '../folder/file-walker.ts';
import { ProjectFolder } from '../folder/project-folder.ts';
import { type Freezer, treeFreezer } from '../freezer.ts';
import { readPhases } from '../phases/read-phases.ts';
import type { Scope } from '../phases/scope.ts';
import type { Located } from '../schema/keys.ts';
import type { Limits } from '../settings/settings.ts';
import { freezePhases, freezeSubProjects } from './freeze.ts';
import { LOADER, openInstallation, PROJECT_SHAPE } from './open-project.ts';

/** In a planner's `output/`. The first that is there counts. */
export const PLAN_FILES = ['plan', 'decomposed-phases', 'phases'].flatMap((name) => [
  `${name}.yaml`,
  `${name}.yml`,
]);

const LIST_KEYS = ['decomposed_phases', 'decomposed-phases', 'phases'];
/** Keys of a project that only describe it, and that a plan may have too. */
const DESCRIPTIVE = ['project', 'project_type', 'name', 'type', 'description'];

/** The file store, as far as reading a plan needs it. */
export interface PlanStore extends Pick<Freezer, 'tree' | 'blob'> {
  read(blob: Hash): Promise<Buffer>;
  /** Returns a new folder with the tree's files. */
  layOut(tree: Hash): Promise<string>;
}

/** Reads the plan that a phase wrote as a user's file is read, and holds it to the phase's limits. */
export async function loadPlan(
  file: { path: string; text: string },
  task: Pick<PhaseTask, 'phase' | 'project'>,
  store: PlanStore,
  limits: Limits,
): Promise<{ plan: GeneratedPlan | null; problems: Problem[] }> {
  const { phase, project } = task;
  const planLimits = phase.generates;
  if (!planLimits || project.rules === null) throw new Error(`"${phase.id}" generates no phases.`);
  const stored = JSON.parse((await store.read(project.rules)).toString()) as StoredRules;
  if (stored.format > RULES_FORMAT) throw new Error('Update HELIX on this worker to read plans.');

  const document = parseDocument(file.text, file.path, limits, { keepSpelling: true });
  const problems = [...document.problems];
  if (hasErrors(problems)) return { plan: null, problems };
  const list = findList(document.value, new SourceLocation(document, problems));
  if (!hasRoom(list, planLimits, limits)) return { plan: null, problems: sortAndDedupe(problems) };
  const open = async (tree: Hash): Promise<ProjectFolder> =>
    new ProjectFolder(await store.layOut(tree), limits, problems);
  const drafts = readPhases(list, await scopeOf(task, planLimits, stored, open));
  if (hasErrors(problems)) return { plan: null, problems: sortAndDedupe(problems) };

  const freeze = treeFreezer(store);
  const home = { ...stored.project, ...project };
  const projects = await freezeSubProjects(drafts, home, store, freeze);
  const frozen = withInnerMerges(await freezePhases(drafts, freeze), projects);
  // A phase that follows joins the plan's commits itself, and can settle their conflicts.
  const joined = planLimits.isLast ? withLastMerge(frozen, `${phase.id}/`, home) : frozen;
  const phases = compilePhases(withRepoVariables(joined, stored.rules.repoVariables));
  return { plan: { phases, projects }, problems: sortAndDedupe(problems) };
}

function findList(value: unknown, location: SourceLocation): Located<unknown> {
  if (!isMapping(value)) return { value, location };
  for (const key of Object.keys(value)) {
    if (!Object.hasOwn(PROJECT_SHAPE, key) || DESCRIPTIVE.includes(key)) continue;
    location.key(key).warn(`${key} is ignored: a plan adds phases, and sets nothing else.`);
  }
  const [key = 'decomposed_phases', other] = LIST_KEYS.filter((name) => name in value);
  if (other) location.key(other).error(`there are phases under ${key} too. Keep only one list.`);
  return { value: value[key], location: location.at(key) };
}

/** Only the shared files are in it: no hidden or ignored file, and no other phase's folder. */
async function scopeOf(
  { phase, project }: Pick<PhaseTask, 'phase' | 'project'>,
  planLimits: PlanLimits,
  { rules, context, subProjects, project: author }: StoredRules,
  open: (tree: Hash) => Promise<ProjectFolder>,
): Promise<Scope> {
  const folder = await open(project.shared);
  const { defaultAgent: agent, budget } = planLimits.grants;
  const model = agent === rules.defaults.agent ? rules.defaults.model : null;
  const request = phase.work?.kind === 'agent' ? phase.work.request : rules.request;
  const skills = new Map(Object.entries(author.skills));
  return {
    prefix: `${phase.id}/`,
    project: project.folder,
    rules: { ...rules, defaults: { ...rules.defaults, agent, model }, budget, request },
    files: new FileCatalog(folder, []),
    installation: openInstallation(folder),
    skills: () => skills,
    context: { rules: context.rules, files: new FileWalker(await open(context.files)).walk('') },
    // A sub-project that plans itself has its parent's rules, but not its parent's folders.
    subProjects: author.folder === project.folder ? await open(subProjects) : null,
    planLimits,
    loader: LOADER,
  };
}
