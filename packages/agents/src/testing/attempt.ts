import { DEFAULT_LIMITS, formatProblem, loadProject } from '@helix/project';
import { DiskStore, localContext, storeFiles } from '@helix/workspace';
import { cleanEnvironment } from '../../../../tests/support/environment.ts';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { runAttempt } from '../index.ts';

export interface Setting {
  /** Keys of the phase and of its agent, as in a project's files. With no agent, give `run`. */
  phase?: object;
  agent?: object;
  project?: object;
  files?: Record<string, unknown>;
  /** Fields of the task. `putTree` stores files, given as for `tempFolder`. */
  task?: (putTree: (files: object) => Promise<string>) => Promise<object> | object;
  /** Fields of the loaded phase, and of its work. */
  frozen?: object;
  work?: object;
  cap?: object;
  /** The worker's variables, beside a clean PATH and an empty HOME. */
  env?: Record<string, string>;
  /** Put before every command, to run it in a network of its own. */
  prefix?: string[];
  signal?: AbortSignal;
  extras?: object;
  /** What an earlier call returned. This attempt goes on from what that one saved. */
  after?: any;
}

/** Loads a project of one phase, runs one attempt with no services, and returns all it left. */
export async function attempt(setting: Setting) {
  const { signal, prefix = [], extras = {} } = setting;
  const seen = { log: '', events: [], usages: [], prompt: null, checkpoints: [], notices: [] };
  const context = await localContext({
    limits: DEFAULT_LIMITS,
    environment: cleanEnvironment(setting.env),
    signal,
    onText: (text) => (seen.log += text),
  });
  const { log, processes } = context;
  const files = setting.after?.files ?? new DiskStore(tempFolder());
  const writeTo = log.writeTo.bind(log);
  log.writeTo = (name, line) => {
    if (name === 'transcript') seen.events.push(JSON.parse(String(line)));
    writeTo(name, line);
  };
  try {
    const ending: any = await runAttempt(
      await taskOf(setting, files),
      {
        ...context,
        files,
        reportCheckpoint: (checkpoint) => seen.checkpoints.push(checkpoint),
        reportNotice: (notice) => seen.notices.push(notice),
        processes: {
          start: (spec) => processes.start({ ...spec, argv: [...prefix, ...spec.argv] }),
        },
        reportUsage: (usage) => seen.usages.push(usage),
        reportPrompt: (hash) => (seen.prompt = hash),
      },
      extras,
    );
    const read = async (hash) => (await files.readBytes(hash)).toString();
    const output: Record<string, string> = {};
    for (const entry of ending.result ? await files.getTree(ending.result.tree) : []) {
      if (entry.kind === 'file') output[entry.path] = await read(entry.hash);
    }
    const prompt = seen.prompt && (await read(seen.prompt));
    return Object.assign(seen, { ending, output, prompt, files, usage: seen.usages.at(-1) });
  } finally {
    await context.close();
  }
}

async function taskOf(setting: Setting, store) {
  const { agent, cap = null } = setting;
  const folder = tempFolder({
    'phases.yaml': {
      phases: [
        { id: 'dev', ...(agent && { agent: 'tested', description: 'Work.' }), ...setting.phase },
      ],
    },
    'project.yaml': {
      ...(agent && { agents: { tested: agent } }),
      ...setting.project,
    },
    ...setting.files,
  });
  const tree = (files) => storeFiles(store, files, DEFAULT_LIMITS);
  const freezer = { tree, blob: (bytes) => store.putBytes(bytes), repo: undefined };
  const { plan, problems } = await loadProject(folder, { freezer, limits: DEFAULT_LIMITS });
  if (!plan) throw new Error(problems.map(formatProblem).join('\n'));

  const { agents, prices, skills, ...project } = plan.projects[''];
  const phase: any = plan.phases[0];
  Object.assign(phase, setting.frozen);
  Object.assign(phase.work, setting.work);
  const putTree = (files) => {
    const source = tempFolder(files);
    return tree(Object.keys(files).map((path) => ({ path, source: `${source}/${path}` })));
  };
  const assignment = agent && {
    definition: agents.tested,
    model: phase.work.model,
    skills: Object.fromEntries(phase.work.skills.map((name) => [name, skills[name]])),
    prices,
    cap,
  };
  return {
    ...{ kind: 'work', token: 'token', jobId: 'job', attempt: 1, project, phase },
    ...{ upstream: [], heads: [], knownInputs: [], feedback: null, previous: null, lease: null },
    agent: assignment ?? null,
    ...setting.after?.checkpoints.at(-1),
    ...(setting.after?.ending.result && {
      previous: setting.after.ending.result,
      draft: undefined,
    }),
    ...(await setting.task?.(putTree)),
  } as any;
}
