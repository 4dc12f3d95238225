import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { EMPTY_TREE, type MergeTask, type Result, type TaskResult } from '@helix/model';
import { openWorkspace, overlay, type TaskContext } from '@helix/workspace';
import type { GateInput } from '../gate-input.ts';
import { misconfigured } from '../gate.ts';
import { NoWorkspaceError } from '../inputs/task-copies.ts';
import { taskInput } from '../inputs/task-input.ts';
import { answerOf, storeJson, storeText } from '../question-phase.ts';
import { type Batch, type Item, readBatch, withField } from './batch-file.ts';
import {
  digestOf,
  isBlank,
  type Ledger,
  nameOf,
  type Options,
  ownScoreField,
  parseLedger,
  rate,
  REPORT_FILE,
  type Try,
} from './ledger.ts';
import { templateError } from './repair-prompt.ts';
import { reportOf } from './report.ts';
import { runScorer, type Score, scoreBatch, scoredAnswer, type Trouble } from './scoring.ts';
import { modelOf, nextTry, renewBudget } from './tries.ts';

interface Step {
  task: MergeTask;
  context: TaskContext;
  result: Result;
  options: Options;
  input: GateInput;
}

/**
 * One step of repairing a batch: takes in the last try's answer, and asks for the next try. All
 * that it knows is in the result that it is given, so running it twice does no harm.
 */
export async function repairItems(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const gate = task.phase.gates.find(({ type }) => type === 'scored_items');
  if (!gate) throw new Error(`Phase "${task.phase.id}" came without its scored_items.`);
  const result = task.result ?? { tree: EMPTY_TREE };
  const input = taskInput({ ...task, kind: 'check', result }, context);
  const options = gate.options as Options;
  try {
    const ending = await takeStep({ task, context, result, options, input });
    // What is wrong with the batch as a whole is for the gate to say.
    if (ending.kind === 'failed') return { kind: 'done', result };
    if (ending.kind !== 'misconfigured') return ending;
    return { ...ending, reason: `Gate ${gate.name}: ${ending.reason}` };
  } catch (error) {
    if (error instanceof NoWorkspaceError) return error.ending;
    throw error;
  }
}

async function takeStep(step: Step): Promise<TaskResult | Trouble> {
  const { task, context, options, input } = step;
  const before = await readBatch(await input.files(), options.file, context.limits);
  if (before.kind === 'failed') return before;
  const earlier = parseLedger(await input.evidence());
  const ledger = await scoreBatch(before, earlier, options, input);
  if ('kind' in ledger) return ledger;
  const batch = await takeAnswer(step, before, ledger);
  if (batch.kind !== 'batch') return batch;

  renewBudget(task, ledger);
  const rated = rate(batch.items, ledger, options);
  const error = templateError(rated, options);
  if (error) return misconfigured(error);
  const child = nextTry(task, rated, ledger, options);
  const next = ledger.pending && rated[ledger.pending.index];
  if (next) context.log.write(`Redoing ${nameOf(next)}, try ${ledger.spent + 1} of the budget.\n`);

  const { files } = context;
  const saved = batch === before ? step.result : await saveBatch(step, batch);
  const report = await storeJson(REPORT_FILE, reportOf(rated, ledger, options), files);
  const tree = await files.putTree(overlay(await files.getTree(saved.tree), [report]));
  const evidence = await files.putBytes(Buffer.from(JSON.stringify(ledger)));
  return { kind: 'done', result: { ...saved, tree, evidence }, children: child ? [child] : [] };
}

/** Enters the pending try in the ledger, and returns the batch with the better version. */
async function takeAnswer(step: Step, batch: Batch, ledger: Ledger): Promise<Batch | Trouble> {
  const { task, context, options } = step;
  const { pending } = ledger;
  ledger.pending = null;
  // After a `--resume` the child is gone, and its try is asked for again.
  const child = task.children.find(({ phase }) => phase.id === pending?.child);
  if (!pending || !child) return batch;
  const { index, byFallback } = pending;
  const [item, entry] = [batch.items[index], ledger.entries[index]];
  if (!item || entry?.digest !== pending.digest) return batch;
  if (child.failure?.kind === 'misconfigured') {
    if (!byFallback) return misconfigured(child.failure.message);
    context.log.write(`The fallback is not available. ${child.failure.message}\n`);
    return batch;
  }

  const tried: Try = { model: modelOf(child), byFallback, score: null, error: null };
  entry.tries.push(tried);
  ledger.tries += 1;
  ledger.spent += 1;
  const answer = (await answerOf(child, context.files))?.trim();
  if (!answer) {
    tried.error = child.failure?.message ?? 'The answer was empty.';
    return batch;
  }
  const rated = await rateAnswer(answer, { batch, item, index }, step);
  if ('kind' in rated) return rated;
  const { repaired, score } = rated;
  if (typeof score === 'number') tried.score = score;
  else tried.error = score && context.log.mask(score.error);
  if ((options.score ?? options.score_field) !== undefined) {
    const best = isBlank(item, options) ? null : entry.score;
    if (tried.score === null || (best !== null && tried.score <= best)) return batch;
  }
  const version = repaired.items[index] ?? item;
  Object.assign(entry, { digest: digestOf(version), score: tried.score, keptFrom: tried.model });
  return repaired;
}

/** The batch with the answer in it, and what the item then scores. Null if items have no scores. */
async function rateAnswer(
  answer: string,
  { batch, item, index }: { batch: Batch; item: Item; index: number },
  { options, input }: Step,
): Promise<{ repaired: Batch; score: Score | null } | Trouble> {
  const { field } = options;
  const scoreField = ownScoreField(options);
  if (scoreField !== undefined) {
    const given = scoredAnswer(answer, field, scoreField);
    const error = `The answer is not a JSON object with ${field} and ${scoreField}.`;
    if (!given) return { repaired: batch, score: { error } };
    const half = withField(batch, item, field, given.value);
    const repaired = withField(half, half.items[index] ?? item, scoreField, given.score);
    return { repaired, score: given.score };
  }
  const repaired = withField(batch, item, field, answer);
  if (options.score === undefined) return { repaired, score: null };
  const scores = await runScorer([repaired.items[index] ?? item], options, input);
  return 'kind' in scores ? scores : { repaired, score: scores[0] ?? null };
}

/** The batch goes back where it was found: in `output/`, or else in the checkout. */
async function saveBatch({ task, context, result }: Step, batch: Batch): Promise<Result> {
  const { files } = context;
  const output = await files.getTree(result.tree);
  if (output.some((entry) => entry.path === batch.path)) {
    const entry = await storeText(batch.path, batch.text, files);
    return { ...result, tree: await files.putTree(overlay(output, [entry])) };
  }
  const opened = await openWorkspace(task, context, { name: 'repair' });
  if (opened.kind === 'refused') throw new NoWorkspaceError(opened.ending);
  await writeFile(path.join(opened.workspace.workDir, batch.path), batch.text);
  const child = task.children.at(-1);
  const collected = await opened.workspace.collect({ model: child ? modelOf(child) : null });
  if (collected.kind === 'collected') return { ...result, code: collected.result.code };
  throw new NoWorkspaceError(misconfigured(collected.message));
}
