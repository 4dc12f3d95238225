import { digest } from '@helix/model';
import type { GateOptions } from '@helix/project';
import { isEmpty, valueAt } from '../parsing/data-file.ts';
import type { Item } from './batch-file.ts';

export const REPORT_FILE = 'quality_report.json';

export type Options = GateOptions['scored_items'];

/**
 * What has happened to a batch. It is the result's evidence, which only a worker can write, and so
 * outlasts a crash and a `--resume` together with the batch that it describes.
 */
export interface Ledger {
  format: 1;
  /** A fingerprint of what gave the scores. */
  scorer: string;
  /** In the order of the items. */
  entries: Entry[];
  /** Tries so far, and how many of them the present budget has paid for. */
  tries: number;
  spent: number;
  /** Names the last fresh budget that a person granted. */
  grant: string | null;
  /** The child that is repairing an item now. */
  pending: { child: string; index: number; digest: string; byFallback: boolean } | null;
}

export interface Entry {
  /** Of the item as it is now. */
  digest: string;
  firstScore: number | null;
  score: number | null;
  /** The model whose answer the item holds; null while it is as it was made. */
  keptFrom: string | null;
  tries: Try[];
  /** How many of the tries came before the present budget. */
  earlierTries: number;
}

export interface Try {
  model: string;
  byFallback: boolean;
  score: number | null;
  error: string | null;
}

export type Status = 'good' | 'skipped' | 'repaired' | 'weak';

export interface Rated {
  index: number;
  id: unknown;
  item: Item;
  entry: Entry;
  status: Status;
}

export function parseLedger(evidence: Buffer | null): Ledger | null {
  return evidence && (JSON.parse(evidence.toString()) as Ledger);
}

export function digestOf({ fields }: Item): string {
  return digest(fields);
}

export function idOf({ fields, source }: Item, index: number, options: Options): unknown {
  const id = valueAt(fields, [options.id_field]) ?? index + 1;
  if (!Number.isInteger(id) || Number.isSafeInteger(id)) return id;
  // Parsing has rounded it, and it might now name another item.
  return source.match(/-?\d{16,}/g)?.find((digits) => Number(digits) === id) ?? id;
}

export function isSkipped({ fields }: Item, { skip_when: conditions }: Options): boolean {
  const all = Object.entries(conditions);
  const holds = ([key, wanted]: [string, unknown]): boolean =>
    [wanted].flat().some((value) => digest([value]) === digest([valueAt(fields, [key])]));
  return all.length > 0 && all.every(holds);
}

export function isBlank({ fields }: Item, { field }: Options): boolean {
  return isEmpty(valueAt(fields, [field]));
}

/** The field in which a repair has to bring its own score, since no command could rate it. */
export function ownScoreField({ score, score_field: field }: Options): string | undefined {
  return score === undefined ? field : undefined;
}

export function rate(items: readonly Item[], { entries }: Ledger, options: Options): Rated[] {
  return items.map((item, index) => {
    const entry = entries[index];
    if (!entry) throw new Error(`The ledger has no entry for item ${index + 1}.`);
    const id = idOf(item, index, options);
    return { index, id, item, entry, status: statusOf(item, entry, options) };
  });
}

function statusOf(item: Item, { score, keptFrom }: Entry, options: Options): Status {
  if (isSkipped(item, options)) return 'skipped';
  if (isBlank(item, options)) return 'weak';
  const isScored = options.score ?? options.score_field;
  if (isScored && (score === null || score < options.threshold)) return 'weak';
  return keptFrom === null ? 'good' : 'repaired';
}

/** The weak items, by their first score. Those that had none, being empty, come first. */
export function worstFirst(rated: readonly Rated[]): Rated[] {
  const rank = ({ entry }: Rated): number => entry.firstScore ?? -Number.MAX_VALUE;
  return rated.filter(({ status }) => status === 'weak').sort((a, b) => rank(a) - rank(b));
}

export function nameOf({ id }: Pick<Rated, 'id'>): string {
  return `item ${JSON.stringify(id)}`;
}
