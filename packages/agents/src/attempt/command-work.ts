import type { Outcome } from '../session/adapter.ts';
import { outcomeOfExit } from '../session/program.ts';
import type { Attempt, PromptExtras, WorkEnd } from './work.ts';

/** What a shell exits with when it can't run a program, or can't find it. */
const WHERE_FILES_ARE = 'The project\'s shared files are in "$HELIX_PROJECT_DIR".';
const NOT_RUNNABLE = [126, 127];
/** A path is left out: it may name what an earlier phase should have built. */
const NOT_FOUND = /: ([^\s:/]+): (?:command )?not found$/;

/** Runs a phase's `run` line. */
export async function runCommand(
  { task, context, workspace }: Attempt,
  line: string,
  { env, writable = [] }: PromptExtras,
): Promise<WorkEnd> {
  const { type, timeoutMs } = task.phase;
  const own = (outcome: Outcome): WorkEnd => ({ outcome, notes: [] });
  // A failure is a verdict on the earlier work, but a reviewer gives its verdict in a file.
  const verdict = (reason: string): WorkEnd => ({
    ...own({ kind: 'failed', reason }),
    blame: type === 'review' ? 'own' : 'upstream',
  });

  if (line.includes('HELIX_TREE_DIR')) {
    const tree = await workspace.prepareTree();
    if (tree.kind === 'failed' && !tree.misconfigured) return verdict(tree.message);
    if (tree.kind === 'failed') return own({ kind: 'misconfigured', reason: tree.message });
  }

  const exit = await workspace.processesWith({ writable }).start({
    argv: ['/bin/sh', '-c', line],
    cwd: workspace.workDir,
    env: { ...workspace.env, ...env },
    timeoutMs,
    joinsOutput: true,
    signal: context.signal,
    onOutput: (chunk) => context.log.write(chunk),
  }).exit;

  if (exit.kind === 'signalled') return verdict(`The command was ended by ${exit.signal}.`);
  if (exit.kind === 'not-started') {
    return own({ kind: 'failed', reason: `The command could not be started: ${exit.reason}` });
  }
  if (exit.kind !== 'exited') return own(outcomeOfExit(exit, ''));
  if (exit.code === 0) return own({ kind: 'done', answer: '' });
  const exited = `The command exited with code ${exit.code}`;
  if (!NOT_RUNNABLE.includes(exit.code)) return verdict(`${exited}.`);
  const said = context.log.tail().trimEnd().split('\n').at(-1) ?? '';
  const program = NOT_FOUND.exec(said)?.[1];
  if (program && line.split(/[^\w.+-]+/).includes(program)) {
    const remedy = 'Install it on the worker\'s machine, or correct the phase\'s "run".';
    return own({ kind: 'misconfigured', reason: `${program} was not found. ${remedy}` });
  }
  const reason = `${exited}: a program was not found or can't be run. ${said.slice(-300)}`;
  const hint = said.includes(' ./') ? `\n${WHERE_FILES_ARE}` : '';
  return own({ kind: 'failed', reason: reason.trimEnd() + hint });
}
