import { digest } from '@helix/model';
import { isMapping } from '@helix/project';
import { truncate } from '@helix/text';
import { succeeded } from '@helix/workspace';
import { feedbackTail } from '../commands/redact-hidden.ts';
import { explainSetupFailure } from '../commands/setup-failure.ts';
import { endingOf, runProgram } from '../commands/shell.ts';
import type { Copy, GateInput } from '../gate-input.ts';
import { type Failure, type Misconfiguration, misconfigured } from '../gate.ts';
import { valueAt } from '../parsing/data-file.ts';
import type { Batch, Item } from './batch-file.ts';
import {
  digestOf,
  type Entry,
  idOf,
  isBlank,
  isSkipped,
  type Ledger,
  nameOf,
  type Options,
  ownScoreField,
} from './ledger.ts';

const AT_ONCE = 4;
const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const NEW_LEDGER = { format: 1, tries: 0, spent: 0, grant: null, pending: null } as const;

/** A score, or what went wrong instead. */
export type Score = number | { error: string };

export type Trouble = Failure | Misconfiguration;

/** A ledger for the batch as it is now. Only items that `earlier` does not know are scored. */
export async function scoreBatch(
  { items }: Batch,
  earlier: Ledger | null,
  options: Options,
  input: GateInput,
): Promise<Ledger | Trouble> {
  const scorer = await scorerOf(options, input);
  const known = new Map(earlier?.entries.map((entry) => [entry.digest, entry]));
  const unscored: { item: Item; entry: Entry; index: number }[] = [];
  const entries = items.map((item, index) => {
    const now = digestOf(item);
    const inPlace = earlier?.entries[index];
    const old = inPlace?.digest === now ? inPlace : known.get(now);
    const entry = old ? structuredClone(old) : newEntry(now);
    if (old && earlier?.scorer === scorer) return entry;
    const counts = !isSkipped(item, options) && !isBlank(item, options);
    // Beside a command, the score in a repaired item's own field is about its first version.
    const isOwn = entry.keptFrom === null || ownScoreField(options) !== undefined;
    setScore(entry, counts && isOwn ? ownScore(item, options) : null);
    if (counts && entry.score === null && options.score) unscored.push({ item, entry, index });
    return entry;
  });

  const scores = await runScorer(
    unscored.map(({ item }) => item),
    options,
    input,
  );
  if ('kind' in scores) return scores;
  for (const [at, { item, entry, index }] of unscored.entries()) {
    const score = scores[at] ?? null;
    if (typeof score === 'number' || score === null) setScore(entry, score);
    else {
      const id = idOf(item, index, options);
      return misconfigured(`${nameOf({ id })} can't be scored. ${score.error}`);
    }
  }
  return { ...(earlier ?? NEW_LEDGER), scorer, entries };
}

/** Runs the `score` command on each item. After an error, the rest are left out. */
export async function runScorer(
  items: readonly Item[],
  options: Options,
  input: GateInput,
): Promise<Score[] | Trouble> {
  if (items.length === 0) return [];
  const scores = await input.inCopy('result', async (copy) => {
    const found: Score[] = [];
    for (let first = 0; first < items.length; first += AT_ONCE) {
      const some = items.slice(first, first + AT_ONCE);
      const more = await Promise.all(some.map((it) => scoreOne(it, options, copy, input)));
      found.push(...more);
      if (more.some((score) => typeof score !== 'number')) break;
    }
    return found;
  });
  return Array.isArray(scores) ? scores : explainSetupFailure(scores, input);
}

async function scoreOne(
  { source }: Item,
  { score = '', timeout }: Options,
  copy: Copy,
  input: GateInput,
): Promise<Score> {
  const printed: Buffer[] = [];
  const run = await runProgram(
    {
      argv: ['/bin/sh', '-c', score],
      // JSON has line breaks only between its tokens.
      input: `${source.replace(/\n[ \t]*/g, '')}\n`,
      timeoutMs: timeout ? timeout * 1000 : input.phase.timeoutMs,
      onOutput(chunk, stream) {
        if (stream === 'stdout' && printed.push(chunk) > 64) printed.shift();
      },
    },
    copy,
  );
  const found = succeeded(run.exit) ? scoreIn(Buffer.concat(printed).toString()) : null;
  if (found !== null) return found;
  const error = succeeded(run.exit) ? 'printed no number on its last line' : endingOf(run);
  const tail = (await feedbackTail(run.output, input)).slice(-600);
  return { error: `\`${truncate(score.trim(), 200)}\` ${error}.\n${tail}`.trim() };
}

/** The number on the last line, or the `score` of a JSON object. */
export function scoreIn(output: string): number | null {
  const whole = output.trim();
  for (const text of [whole.slice(whole.lastIndexOf('\n') + 1), whole]) {
    const found = numberIn(text) ?? numberIn(scoreOfJson(text));
    if (found !== null) return found;
  }
  return null;
}

/** Reads a repair that rates itself: a JSON object with both fields, perhaps in a code block. */
export function scoredAnswer(
  answer: string,
  field: string,
  scoreField: string,
): { value: string; score: number } | null {
  try {
    const fields: unknown = JSON.parse(
      answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1),
    );
    const [value, score] = [valueAt(fields, [field]), numberIn(valueAt(fields, [scoreField]))];
    return typeof value === 'string' && value.trim() !== '' && score !== null
      ? { value: value.trim(), score }
      : null;
  } catch {
    return null;
  }
}

function scoreOfJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return isMapping(value) ? value.score : null;
  } catch {
    return null;
  }
}

function numberIn(value: unknown): number | null {
  const found = typeof value === 'string' && NUMBER.test(value.trim()) ? Number(value) : value;
  return typeof found === 'number' && Number.isFinite(found) ? found : null;
}

function ownScore({ fields }: Item, { score_field: field }: Options): number | null {
  return field === undefined ? null : numberIn(valueAt(fields, [field]));
}

function newEntry(of: string): Entry {
  return { digest: of, firstScore: null, score: null, keptFrom: null, tries: [], earlierTries: 0 };
}

function setScore(entry: Entry, score: number | null): void {
  entry.score = score;
  if (entry.keptFrom === null) entry.firstScore = score;
}

/** The command may run any file of the project, so a change to one makes the scores stale. */
async function scorerOf(options: Options, input: GateInput): Promise<string> {
  const { score, score_field, field, skip_when } = options;
  const files = score ? [...(await input.project()).values()] : [];
  return digest([score, score_field, field, skip_when, files.map((it) => [it.path, it.version])]);
}
