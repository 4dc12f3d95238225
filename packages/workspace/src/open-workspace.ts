import { mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { describeAttempt, visibleGates } from './attempt/description.ts';
import { misconfigured, refused } from './failures.ts';
import { environmentFor, secretsOf } from './layout/environment.ts';
import { FolderWorkspace } from './layout/folder-workspace.ts';
import { gatherInputs } from './layout/inputs.ts';
import { openRepoWorkspace } from './layout/open-repo-workspace.ts';
import type { WorkspaceOptions, WorkspaceSpec, WorkspaceTask } from './layout/workspace-spec.ts';
import { TaskSandbox } from './sandbox/task-sandbox.ts';
import type { TaskContext } from './task-context.ts';
import type { Opened, Refused } from './workspace.ts';

/** Lays out a task's private copy of its project, or says why the task can't run. */
export async function openWorkspace(
  task: WorkspaceTask,
  context: TaskContext,
  options: WorkspaceOptions = {},
): Promise<Opened> {
  const spec = await specOf(task, context, options);
  if ('ending' in spec) return spec;
  const { repo } = task.project;
  const opened: Opened = repo
    ? await openRepoWorkspace(spec, repo, options)
    : { kind: 'ready', workspace: await FolderWorkspace.open(spec) };
  if (opened.kind === 'ready' && task.kind === 'work') {
    await describeAttempt(spec, opened.workspace);
  }
  return opened;
}

async function specOf(
  task: WorkspaceTask,
  context: TaskContext,
  options: WorkspaceOptions,
): Promise<WorkspaceSpec | Refused> {
  const { project, phase } = task;
  const inputs = await gatherInputs(task, context.files);
  if (inputs.kind === 'refused') return inputs;
  if (task.kind === 'work' && inputs.fingerprint && task.knownInputs.includes(inputs.fingerprint)) {
    return refused({ kind: 'known', inputs: inputs.fingerprint });
  }
  const environment = environmentFor(task, context);
  if (environment.kind === 'refused') return environment;

  const shared = await context.files.getTree(project.shared);
  const hidden = await context.files.getTree(project.hidden);
  const concealed = project.repo?.hidden ? await context.files.getTree(project.repo.hidden) : [];
  const folder = path.join(
    context.scratch,
    options.name === undefined ? '' : `copy-${options.name}`,
  );
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const root = realpathSync.native(folder);
  const owner = project.repo?.source ?? project.name;
  const sandbox = project.sandbox
    ? await TaskSandbox.open(project.sandbox, { owner, context, root })
    : null;
  if (sandbox && 'problem' in sandbox) return misconfigured(sandbox.problem);
  const { result = task.kind === 'work' ? task.previous : task.result } = options;
  const draft = task.kind === 'work' && options.result === undefined ? task.draft : undefined;
  return {
    task,
    context,
    root,
    env: environment.env,
    inputs,
    shared,
    hidden: (options.hidden ?? task.kind === 'check') ? hidden : [],
    result: draft ? { ...result, tree: draft.output } : result,
    draft: draft?.code,
    visibleGates: visibleGates(phase.gates, shared, hidden, concealed),
    sandbox,
    secrets: await secretsOf(task, context),
  };
}
