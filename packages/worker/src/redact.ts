import { truncateMiddle } from '@helix/text';
import type { TaskResult } from '@helix/model';

const TEXT_CHARACTERS = 8000;
const LIST_ITEMS = 200;
const DEPTH = 8;

type Mask = (text: string) => string;

/** The ending as it may be stored: whatever a task or a gate wrote is masked and bounded. */
export function redactAndTruncate(ending: TaskResult, mask: Mask): TaskResult {
  const fit = <T>(value: T): T => bounded(value, mask, DEPTH) as T;
  // Phases and hashes must stay exact. They are bounded by the limits on documents.
  if (ending.kind === 'checked') {
    const { generated, judged, commit, ...told } = ending.verdict;
    // A cut list of gates could hide the one that failed.
    const gates = told.gates.map(fit);
    return { ...ending, verdict: { ...fit(told), gates, generated, judged, commit } };
  }
  const fitted = { ...ending };
  if ('reason' in fitted) fitted.reason = fit(fitted.reason);
  if ('question' in fitted) fitted.question = mask(fitted.question);
  if ('feedback' in fitted) fitted.feedback = fit(fitted.feedback);
  if ('result' in fitted && fitted.result) {
    const { notes, warnings, obstacle } = fitted.result;
    fitted.result = {
      ...fitted.result,
      ...(notes && { notes: fit(notes) }),
      ...(warnings && { warnings: fit(warnings) }),
      ...(obstacle && { obstacle: fit(obstacle) }),
    };
  }
  return fitted;
}

function bounded(value: unknown, mask: Mask, depth: number): unknown {
  if (typeof value === 'string') return truncateMiddle(mask(value), TEXT_CHARACTERS, '\n…\n');
  if (value === null || typeof value !== 'object') return value;
  if (depth === 0) return '…';
  const inner = (item: unknown): unknown => bounded(item, mask, depth - 1);
  if (Array.isArray(value)) {
    const more = value.length > LIST_ITEMS ? [`… and ${value.length - LIST_ITEMS} more`] : [];
    return [...value.slice(0, LIST_ITEMS).map(inner), ...more];
  }
  const entries = Object.entries(value).slice(0, LIST_ITEMS);
  return Object.fromEntries(entries.map(([key, item]) => [key, inner(item)]));
}
