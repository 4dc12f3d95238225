import { randomUUID } from 'node:crypto';
import { storeFolder } from '@helix/files';
import { EMPTY_TREE } from '@helix/model';
import { DEFAULT_LIMITS } from '@helix/project';
import { folderWith, writeFiles } from '../../../files/src/testing/folders.ts';
import { localContext, openWorkspace, runToEnd } from '../index.ts';

export { folderWith, writeFiles };

const PHASE = {
  id: 'dev',
  name: 'Develop',
  type: null,
  project: '',
  folder: 'phases/dev',
  dependsOn: [],
  children: [],
  work: { kind: 'command', run: 'true' },
  merge: null,
  files: EMPTY_TREE,
  receives: 'dependencies',
  inputRules: [],
  outputs: [],
  gates: [],
  maxRetries: 1,
  timeoutMs: 60_000,
  env: {},
  secrets: [],
};
const PROJECT = {
  name: 'demo',
  folder: '',
  shared: EMPTY_TREE,
  hidden: EMPTY_TREE,
  setup: null,
  sandbox: null,
  repo: null,
  rules: null,
};

export function taskWith({ phase = {}, project = {}, ...rest } = {}) {
  return {
    kind: 'work',
    token: 'token',
    jobId: 'job-1',
    attempt: 1,
    upstream: [],
    heads: [],
    previous: null,
    result: null,
    knownInputs: [],
    ...rest,
    phase: { ...PHASE, ...phase },
    project: { ...PROJECT, ...project },
  };
}

/** One worker for a test file: a store, a cache, and a scratch folder for each task. */
export async function testWorker() {
  const environment = { PATH: process.env.PATH, HOME: folderWith() };
  const context = await localContext({ limits: DEFAULT_LIMITS, environment });
  const workRoot = folderWith();
  afterAll(() => context.close());

  const tree = (files) => storeFolder(context.files, folderWith(files), DEFAULT_LIMITS);
  const contextWith = (more = {}) => ({
    ...context,
    scratch: `${workRoot}/${randomUUID()}`,
    ...more,
  });
  const tryOpen = (task, more) => openWorkspace(taskWith(task), contextWith(more));
  return {
    context,
    contextWith,
    tree,
    tryOpen,
    async open(task, more) {
      const opened = await tryOpen(task, more);
      if (opened.kind === 'refused') throw new Error(JSON.stringify(opened.ending));
      return opened.workspace;
    },
    async upstream(id, files, more = {}) {
      const result = { tree: await tree(files) };
      return {
        id,
        inputFolder: id,
        inTree: true,
        relation: 'dependency',
        dependsOn: [],
        result,
        ...more,
      };
    },
    async pathsOf(hash) {
      return (await context.files.getTree(hash)).map((entry) => entry.path);
    },
  };
}

/** Runs a line as an attempt would, and returns what it printed. A failure is thrown. */
export async function sh(workspace, line, cwd = workspace.workDir) {
  const spec = { argv: ['/bin/sh', '-ec', line], cwd, env: workspace.env };
  const { exit, stdout, stderr } = await runToEnd(workspace.processes, spec);
  if (exit.code !== 0) throw new Error(`${JSON.stringify(exit)} ${stdout} ${stderr}`);
  return stdout.trim();
}
