import { plural } from '@helix/text';
import { itemized } from '../format.ts';
import { fail, type Gate, notChecked, pass } from '../gate.ts';
import { readBatch } from '../items/batch-file.ts';
import {
  isBlank,
  nameOf,
  type Options,
  parseLedger,
  rate,
  type Rated,
  worstFirst,
} from '../items/ledger.ts';
import { summaryOf } from '../items/report.ts';
import { scoreBatch } from '../items/scoring.ts';

export const scoredItems: Gate<'scored_items'> = {
  describe({ file, field, id_field, score_field, threshold }) {
    const scored = score_field ? ` Its \`${score_field}\` must be at least ${threshold}.` : '';
    return (
      `Write the items to \`output/${file}\`, as a JSON list of objects or as JSON Lines. Each ` +
      `has an \`${id_field}\` and a \`${field}\` that is not empty.${scored} Every item is then ` +
      'rated, and weak ones are redone one by one.'
    );
  },

  // It goes by the ledger and never by quality_report.json, which an attempt could write.
  async check(options, input) {
    const batch = await readBatch(await input.files(), options.file, input.limits);
    if (batch.kind === 'failed') return batch;
    const earlier = parseLedger(await input.evidence());
    const ledger = await scoreBatch(batch, earlier, options, input);
    if ('kind' in ledger) return ledger;

    const rated = rate(batch.items, ledger, options);
    const weak = worstFirst(rated);
    const summary = summaryOf(rated, ledger, options);
    const { passed, total, skipped, good, repaired, retry_budget, retries_used } = summary;
    const details = { ...summary, weak_items: weak.map(({ id }) => id) };
    const tally =
      `${good + repaired} of ${plural(total - skipped, 'item')} are good ` +
      `(${repaired} repaired, ${skipped} skipped)`;
    if (total === skipped) return notChecked(`No item was rated (${skipped} skipped).`, details);
    if (passed) return pass(`${tally}.`, details);

    const spent = earlier ? ` Repairs used ${retries_used} of retry_budget ${retry_budget}.` : '';
    const message = itemized(
      `${tally}, and min_pass is ${options.min_pass}.${spent} Still weak:`,
      weak.map((it) => `${nameOf(it)}: ${weaknessOf(it, options)}`),
    );
    return { ...fail(message, details), blame: 'final' };
  },
};

function weaknessOf({ item, entry }: Rated, options: Options): string {
  const error = entry.tries.at(-1)?.error;
  const lastTry = error ? ` Its last try failed: ${error}` : '';
  if (isBlank(item, options)) return `${options.field} is empty.${lastTry}`;
  if (entry.score === null) return `${options.score_field} is not a number.${lastTry}`;
  return `its score ${entry.score} is below ${options.threshold}.${lastTry}`;
}
