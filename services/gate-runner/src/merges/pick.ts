// Chooses among a phase's candidates. Only one that has passed its gates has a result to choose.
import type { MergeChild, MergeTask, Result, TaskResult } from '@helix/model';
import { truncate } from '@helix/text';
import { patchCommits, type Refused, type TaskContext } from '@helix/workspace';
import { askCommand, describeAnswer } from './ask-command.ts';
import { nonePassed } from './none-passed.ts';

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

type Finalist = MergeChild & { result: Result };

export async function pickCandidate(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const pick = task.phase.candidates?.pick ?? 'first';
  const finalists = task.children.filter((child): child is Finalist => child.result !== null);
  if (finalists.length === 0) return nonePassed('candidate', task);

  const scores = new Map<string, number>();
  const warnings: string[] = [];
  for (const [index, finalist] of finalists.entries()) {
    const { id } = finalist.phase;
    if (pick === 'smallest') scores.set(id, await sizeOf(finalist.result, task, context));
    if (typeof pick === 'string') continue;
    const score = await scoreOf(
      pick.command,
      { ...finalist, name: `pick-${index}` },
      task,
      context,
    );
    if (typeof score === 'object') return score.ending;
    if (typeof score === 'number') scores.set(id, score);
    else warnings.push(`For "${id}", the command of pick ${score}`);
  }

  const sign = pick === 'smallest' ? 1 : -1;
  const rank = ({ phase }: Finalist): number => sign * (scores.get(phase.id) ?? 0);
  const [winner] = finalists
    .filter(({ phase }) => typeof pick === 'string' || scores.has(phase.id))
    .sort((a, b) => rank(a) - rank(b));
  if (!winner) return { kind: 'misconfigured', reason: warnings.join('\n') };

  context.log.write(`The winner is ${winner.phase.id}.\n`);
  const { inputs: _inputs, warnings: _told, ...result } = winner.result;
  const choice = { winner: winner.phase.id, scores: Object.fromEntries(scores) };
  return { kind: 'done', result: { ...result, choice, ...(warnings.length > 0 && { warnings }) } };
}

/** In a repository, the lines of its diff that add or remove something. Else the bytes of its output. */
async function sizeOf(
  { code, tree }: Result,
  { project }: MergeTask,
  { files }: TaskContext,
): Promise<number> {
  if (!project.repo || !code) {
    const output = await files.getTree(tree);
    return output.reduce((sum, entry) => sum + (entry.kind === 'file' ? entry.size : 0), 0);
  }
  const patch = await patchCommits(files, project.repo, code.start, code.commit);
  let [count, part] = [0, 'header'];
  for (const line of patch.toString('latin1').split('\n')) {
    if (line.startsWith('diff --git ')) part = 'header';
    else if (line.startsWith('@@ ')) part = 'text';
    else if (line === 'GIT binary patch') part = 'binary';
    else if (part === 'text' ? /^[-+]/.test(line) : part === 'binary' && line !== '') count += 1;
  }
  return count;
}

/** The number on the last line that the command prints, or else what it did instead. */
async function scoreOf(
  command: string,
  finalist: Finalist & { name: string },
  task: MergeTask,
  context: TaskContext,
): Promise<number | string | Refused> {
  const answer = await askCommand(command, finalist, task, context);
  if (answer.kind === 'refused') return answer;
  if (answer.kind === 'broken' || answer.code !== 0) return describeAnswer(answer);
  const last = answer.stdout.trim().split('\n').at(-1)?.trim() ?? '';
  if (NUMBER.test(last) && Number.isFinite(Number(last))) return Number(last);
  return `must print a number as its last line, but printed ${JSON.stringify(truncate(last, 100))}.`;
}
