// Gives a tree its Python environment, in two stages: its dependencies, then its own packages.
// A stage that fails is replaced by the machine's packages and the tree's source roots, but only
// if the change is not what broke it.
import path from 'node:path';
import { listSome } from '@helix/text';
import type { FailedSetup } from '../../workspace.ts';
import { usageOf } from '../entered-folders.ts';
import type { SetupTarget, Step } from '../setup-target.ts';
import { runStep } from '../step.ts';
import { TreeFiles } from '../tree-files.ts';
import { activate, PythonEnvironment } from './environment.ts';
import { Installer } from './installer.ts';
import { findProjects, type PythonProject } from './project.ts';
import { nameOf } from './requirements.ts';

/** These make environments of their own, so they stay where they are. */
const MANAGERS = /^(uv|poetry|pdm|hatch|pipenv|pipx|tox|nox|virtualenv|pre-commit|build)$/;
const PYTEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|conftest)\.py$/;

interface Stage {
  owner: PythonProject;
  /** Null if it went well. */
  failure: FailedSetup | null;
  output: (string | Uint8Array)[];
}

/** By a name that is the same in the base. */
type Stages = Map<string, Stage>;

interface Installation {
  projects: PythonProject[];
  tools: string[];
  environment: PythonEnvironment;
  installer: Installer;
  stages: Stages;
}

/** Returns warnings for the user. */
export async function setUpPython(target: SetupTarget): Promise<string[] | FailedSetup> {
  const installation = await install(target);
  if (installation === null) return [];
  if ('kind' in installation) return installation;
  const isWhole = [...installation.stages.values()].every(({ failure }) => !failure);
  const outcome = await (isWhole ? addTools : fallBack)(installation, target);
  // Also after a failure, so that an agent who mends it installs nothing into the machine's Python.
  activate(installation.environment.venv, target.env);
  return outcome;
}

/**
 * For a project with a set-up command of its own: the machine's packages, with the tree in place of
 * any copy of the project. What the command installs with pip stays in the tree.
 */
export async function isolatePython(target: SetupTarget): Promise<FailedSetup | null> {
  const { projects } = await survey(target);
  if (projects.length === 0) return null;
  const environment = new PythonEnvironment(target, projects, null);
  const unbuilt = projects.filter(({ isPackage }) => isPackage);
  const outcome = await environment.update({ create: true, tools: null, unbuilt });
  // The command may be what installs Python, or the project may not need it at all.
  if (!Array.isArray(outcome)) return outcome.misconfigured ? null : outcome;
  activate(environment.venv, target.env);
  return null;
}

async function survey(target: SetupTarget): Promise<Pick<Installation, 'projects' | 'tools'>> {
  const files = new TreeFiles(target.folder);
  const { folders, words } = usageOf(target.task.phase, files);
  const tools = [...words, 'pytest'].filter((word) => !MANAGERS.test(word));
  const paths = async (): Promise<string[]> => (await target.listing()).map((it) => it.path);
  // Groups for typing and docs often list pytest too.
  const named = new Set(tools.filter((word) => word !== 'pytest'));
  return { projects: await findProjects(folders, files, named, paths), tools };
}

/** Null if the tree has no Python manifest. */
async function install(target: SetupTarget): Promise<Installation | FailedSetup | null> {
  const files = new TreeFiles(target.folder);
  const { projects, tools } = await survey(target);
  const owners = projects.filter(({ folder, owner }) => folder === owner);
  const home = owners[0]?.folder;
  if (home === undefined) return null;
  const broken = projects.find(({ folder }) => files.toml(folder, 'pyproject.toml') === null);
  if (broken) {
    const message = `${path.join(broken.folder, 'pyproject.toml')} is not valid TOML.`;
    target.log(`Set-up: ${message}\n`);
    return { kind: 'failed', message, misconfigured: false };
  }

  const environment = new PythonEnvironment(target, projects, path.join(home, '.venv'));
  const installer = new Installer(files, projects, environment.venv, target.env.PATH ?? '');
  const byUv = installer.createEnvironment(home);
  if (!byUv || (await runStep(byUv, target))) {
    const created = await environment.update({ create: true });
    if (!Array.isArray(created)) return created;
  }
  const stages: Stages = new Map();
  for (const owner of owners) {
    const dependencies = installer.dependencies(owner);
    const first = dependencies && (await runStage(dependencies, owner, target));
    if (first) stages.set(`dependencies of ${owner.folder}`, first);
    const packages = installer.packages(owner, !first?.failure);
    if (packages) stages.set(packagesOf(owner), await runStage(packages, owner, target));
  }
  return { projects, tools, environment, installer, stages };
}

async function runStage(step: Step, owner: PythonProject, target: SetupTarget): Promise<Stage> {
  const output: Stage['output'] = [];
  const log: SetupTarget['log'] = (chunk) => {
    output.push(chunk);
    target.log(chunk);
  };
  return { owner, output, failure: await runStep(step, { ...target, log }) };
}

function packagesOf({ owner }: PythonProject): string {
  return `packages of ${owner}`;
}

/** Many projects don't list their test runner. Run from `PATH`, it would not see this environment. */
async function addTools(
  { environment, installer, tools }: Installation,
  target: SetupTarget,
): Promise<string[] | FailedSetup> {
  const missing = await environment.update({ tools, wanted: ['pytest'] });
  if (!Array.isArray(missing)) return missing;
  const hasTests = (await target.listing()).some((entry) => PYTEST_FILE.test(entry.path));
  // The tests may be for unittest. If they aren't, the check says that pytest is missing.
  if (missing.length > 0 && hasTests) await runStep(installer.pytest(), target);
  return [];
}

async function fallBack(
  installation: Installation,
  target: SetupTarget,
): Promise<string[] | FailedSetup> {
  const { projects, environment, stages } = installation;
  const caused = await causedByChange(installation, target);
  if (caused?.failure) {
    // Feedback quotes the last command in the log, which has to be the one at fault.
    if (caused !== [...stages.values()].at(-1))
      for (const chunk of caused.output) target.log(chunk);
    return caused.failure;
  }

  const failed = [...stages].filter(([, { failure }]) => failure);
  // Unless the dependencies are there, start again: the machine's packages fit only its own Python.
  const create =
    failed.some(([name, { owner }]) => name !== packagesOf(owner)) || failed.length === stages.size;
  const unbuilt = projects.filter(
    (it) => it.isPackage && (create || stages.get(packagesOf(it))?.failure),
  );
  const listed = projects.flatMap(({ needs }) => needs.requirements);
  const wanted = listed.filter((it) => !it.includes(';') && !it.startsWith('.')).map(nameOf);
  const missing = await environment.update({ create, tools: null, unbuilt, wanted });
  if (!Array.isArray(missing)) return missing;
  // Else `uv run` would try the same again.
  target.env.UV_NO_SYNC = '1';

  const roots = unbuilt.flatMap(({ sourceRoots }) => sourceRoots.map((root) => `${root}/`));
  const warning = [
    `The Python project can't be installed on this machine. ${failed[0]?.[1].failure?.message}`,
    roots.length > 0 ? `Its code is imported from ${listSome(roots)} without being built.` : '',
    "This machine's packages stand in for those that it lists, so their versions may differ.",
    missing.length > 0 ? `Missing here: ${listSome([...new Set(missing)])}.` : '',
  ]
    .filter((sentence) => sentence !== '')
    .join(' ');
  target.log(`Warning: ${warning}\n`);
  return [warning];
}

/**
 * The first stage whose failure the base does not share. The base is tried now, and its failure is never
 * remembered: once the network is back, that would excuse a change which breaks the build.
 */
async function causedByChange(
  { installer, stages }: Installation,
  target: SetupTarget,
): Promise<Stage | null> {
  const base = await target.onBase(install);
  if (base === 'same') return null;
  // A base that does not get as far as its stages says nothing about the machine.
  const before = base === null || 'kind' in base ? null : base.stages;
  const wasWhole =
    before !== null && before.size > 0 && [...before.values()].every((it) => !it.failure);
  let isOffline: boolean | undefined;
  for (const [name, stage] of stages) {
    const { owner, failure } = stage;
    if (!failure || before?.get(name)?.failure) continue;
    const needsIndex = name !== packagesOf(owner) || owner.hasBuildRequirements;
    if (wasWhole || before?.has(name) || !needsIndex) return stage;
    // The stage is new with this change. Only the lack of an index excuses it.
    isOffline ??= (await runStep(installer.probeIndex(), { ...target, log: () => {} })) !== null;
    if (!isOffline) return stage;
  }
  return null;
}
