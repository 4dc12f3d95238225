import type { MergeTask, Phase, Result, TaskResult, WorkTask } from '@helix/model';
import { openWorkspace, type Refused, type TaskContext } from '@helix/workspace';

const KEPT_CHARACTERS = 4096;

export type Answer =
  /** Of each stream, only its end. */
  | { kind: 'exited'; code: number; stdout: string; stderr: string }
  /** Completes "The command …". */
  | { kind: 'broken'; reason: string }
  | Refused;

/**
 * Runs a line as `phase` would run its own `run`: with its inputs, variables and sandbox, and with
 * no hidden file. With a `result`, it starts on top of that. Nothing that it writes is kept.
 */
export async function askCommand(
  line: string,
  { phase, result, name }: { phase: Phase; result: Result | null; name: string },
  task: MergeTask,
  context: TaskContext,
): Promise<Answer> {
  const asWork: WorkTask = {
    ...task,
    kind: 'work',
    phase: { ...phase, children: [], work: { kind: 'command', run: line }, bench: null },
    upstream: task.upstream.filter(({ relation }) => relation !== 'child'),
    heads: result?.code ? [result.code.commit] : task.heads,
    previous: result && { tree: result.tree },
    feedback: null,
    agent: null,
    lease: null,
    knownInputs: [],
  };
  const opened = await openWorkspace(asWork, context, { name });
  if (opened.kind === 'refused') return opened;
  const { workspace } = opened;
  const tree = line.includes('HELIX_TREE_DIR') ? await workspace.prepareTree() : null;
  if (tree?.kind === 'failed')
    return { kind: 'broken', reason: `has no tree to work in. ${tree.message}` };

  context.log.write(`$ ${line.trim()}\n`);
  const printed = { stdout: '', stderr: '' };
  const exit = await workspace.processes.start({
    argv: ['/bin/sh', '-c', line],
    cwd: workspace.workDir,
    env: workspace.env,
    timeoutMs: phase.timeoutMs,
    signal: context.signal,
    onOutput(chunk, stream) {
      context.log.write(chunk);
      printed[stream] = (printed[stream] + chunk.toString()).slice(-KEPT_CHARACTERS);
    },
  }).exit;

  const interrupted = (reason: string, clean: boolean): Refused => {
    const ending: TaskResult = { kind: 'interrupted', reason, clean };
    return { kind: 'refused', ending };
  };
  switch (exit.kind) {
    case 'exited':
      return { kind: 'exited', code: exit.code, ...printed };
    case 'signalled':
      return { kind: 'broken', reason: `was ended by ${exit.signal}.` };
    case 'timed-out':
      return { kind: 'broken', reason: `timed out after ${phase.timeoutMs / 1000} s.` };
    case 'not-started':
      return { kind: 'broken', reason: `could not be started: ${exit.reason}` };
    case 'stopped':
      return interrupted('The command was stopped.', true);
    case 'lost':
      return interrupted(exit.reason, false);
  }
}

/** Completes "The command …", for an answer that is none of those that were asked for. */
export function describeAnswer(answer: Exclude<Answer, Refused>): string {
  if (answer.kind === 'broken') return answer.reason;
  const said = answer.stderr.trim().split('\n').at(-1)?.slice(-300);
  return `exited with code ${answer.code}${said ? `: ${said}` : '.'}`;
}
