// Loads a project's folder into the `Plan` of a job.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Plan } from '@helix/model';
import { maxParallelOf } from '../config/definition.ts';
import { readRequest } from '../config/request.ts';
import { suggest } from '../documents/did-you-mean.ts';
import { hasErrors, type Problem, quote, sortAndDedupe } from '../documents/problem.ts';
import { SourceLocation } from '../documents/source-location.ts';
import type { RepoSettingsOptions } from '../features/repository/load-settings.ts';
import {
  withInnerMerges,
  withRepoPhases,
  withRepoVariables,
} from '../features/repository/phases.ts';
import { freezeRepo } from '../features/repository/source.ts';
import { ProjectFolder } from '../folder/project-folder.ts';
import { type Freezer, treeFreezer } from '../freezer.ts';
import { cleanGlob } from '../globs.ts';
import type { UnfrozenPhase } from '../phases/scope.ts';
import type { Limits } from '../settings/settings.ts';
import { freezePhases, freezeProject, freezeSubProjects } from './freeze.ts';
import { openRoot } from './open-project.ts';
import { readProject } from './read-project.ts';
import { titleOf } from './title.ts';

export interface LoadOptions extends RepoSettingsOptions {
  /** Without one the project is only checked: its plan has empty trees and no repository. */
  freezer?: Freezer;
  limits: Limits;
  /** In place of `config.agent`. */
  agent?: string;
  /** The model of every agent phase. */
  model?: string;
  /** Only these phases, and what they need. */
  phases?: string[];
  /** Phases whose earlier results are not to be reused. */
  redo?: string[];
  /** A path or URL that takes the place of the project's own `repo`. */
  repo?: string;
  /** Values of its parameters. If this is left out, a required one is not missed. */
  params?: Record<string, unknown>;
  /** The text that takes the place of its `request.md`. */
  request?: string;
}

export interface LoadResult {
  /** Null if any problem is an error. */
  plan: Plan | null;
  /** In order of file and line. Their files are relative to the project's folder. */
  problems: Problem[];
}

/** Reads and checks a project. Only if it has no errors are its files stored. */
export async function loadProject(folder: string, options: LoadOptions): Promise<LoadResult> {
  const problems: Problem[] = [];
  const opened = openFolder(folder, options.limits, problems);
  const plan =
    opened && (await withRequest(opened, options.request, () => makePlan(opened, options)));
  return { plan, problems: sortAndDedupe(problems) };
}

function openFolder(folder: string, limits: Limits, problems: Problem[]): ProjectFolder | null {
  try {
    return new ProjectFolder(folder, limits, problems);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const reason =
      code === 'ENOENT' ? 'does not exist' : `can't be opened (${code ?? 'unknown error'})`;
    SourceLocation.of('phases.yaml', problems).error(`the project's folder ${folder} ${reason}.`);
    return null;
  }
}

/** Commands read `request.md` as a file, and what is stored comes from files. The user's is left alone. */
async function withRequest<T>(
  folder: ProjectFolder,
  request: string | undefined,
  use: () => Promise<T>,
): Promise<T> {
  if (request === undefined) return use();
  const scratch = await mkdtemp(path.join(os.tmpdir(), 'helix-request-'));
  try {
    const text = `${request.replace(/\r\n/g, '\n').trimEnd()}\n`;
    const source = path.join(scratch, 'request.md');
    await writeFile(source, text);
    folder.substitutes.set('request.md', { text, source });
    return await use();
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function makePlan(folder: ProjectFolder, options: LoadOptions): Promise<Plan | null> {
  const opened = await openRoot(folder, options);
  if (!opened) return null;
  const draft = readProject(opened, options.repo);
  const selected = selectPhases(draft.phases, options, opened.definition.phases.location.start());
  const needsRequest = draft.settings.keys.requires_request ?? false;
  if (needsRequest && options.params && !readRequest(folder)?.trim()) {
    const flag = SourceLocation.ofCommand('--request', new Map(), folder.problems);
    flag.error('this project needs a request. Say what you want, as in --request "…".');
  }
  const { freezer } = options;
  const { settings, repoSource } = draft;
  if (opened.repo.kind === 'unreachable' && (!freezer || hasErrors(folder.problems))) {
    settings
      .locationOf('repo')
      .warn(`its .helix.yaml, if it has one, is left out. ${opened.repo.reason}`);
  }
  if (hasErrors(folder.problems)) return null;

  const repo =
    freezer && repoSource !== null
      ? await freezeRepo(repoSource, draft, opened.repo, freezer)
      : null;
  if (hasErrors(folder.problems)) return null;

  const freeze = treeFreezer(freezer);
  const tests = draft.repoSettings?.keys.tests?.map(cleanGlob);
  const project = await freezeProject(draft, { repo, setup: null, tests }, freezer, freeze);
  const projects = await freezeSubProjects(selected, project, freezer, freeze);
  const phases = withInnerMerges(await freezePhases(selected, freeze), projects);
  const { keys } = settings;
  const title = titleOf(readRequest(folder, keys.description));
  return {
    name: draft.name,
    ...(title !== undefined && { title }),
    description: keys.description?.trim() ?? '',
    maxParallel: maxParallelOf(settings),
    failFast: keys.fail_fast ?? false,
    budget: draft.scope.rules.budget,
    notify: keys.notify ?? [],
    projects: { '': project, ...projects },
    phases: withRepoVariables(
      repo ? withRepoPhases(phases, project) : phases,
      draft.scope.rules.repoVariables,
    ),
    ...(needsRequest && { needsRequest }),
    ...(opened.params.length > 0 && { params: opened.params }),
    ...(selected.length < draft.phases.length && {
      outline: draft.phases.map(({ phase }) => phase.id),
    }),
  };
}

/** Keeps the phases of `--phase` and what they need, and forbids reuse of those of `--redo`. */
function selectPhases(
  drafts: UnfrozenPhase[],
  { phases = [], redo = [] }: { phases?: string[]; redo?: string[] },
  location: SourceLocation,
): UnfrozenPhase[] {
  const byId = new Map(drafts.map(({ phase }) => [phase.id, phase]));
  for (const id of drafts.length > 0 ? new Set([...phases, ...redo]) : []) {
    if (byId.has(id)) continue;
    const purpose = phases.includes(id) ? 'run' : 'redo';
    location.error(`there is no phase ${quote(id)} to ${purpose}.${suggest(id, byId.keys())}`);
  }
  const redone = drafts.filter(({ phase }) => redo.includes(phase.id));
  // The loop also visits the children that it adds.
  for (const { phase, children = [] } of redone) {
    phase.cache = false;
    redone.push(...children);
  }
  if (phases.length === 0) return drafts;
  const needed = new Set(phases);
  // The loop also visits the ids that it adds.
  for (const id of needed) for (const parent of byId.get(id)?.dependsOn ?? []) needed.add(parent);
  return drafts.filter(({ phase }) => needed.has(phase.id));
}
