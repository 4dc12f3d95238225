import { distance } from 'fastest-levenshtein';
import { quote } from './problem.ts';

/** The known word that `word` is most likely a slip for; null if none is close. */
export function didYouMean(word: string, known: Iterable<string>): string | null {
  const typed = word.toLowerCase();
  let best: string | null = null;
  let minEdits = Math.min(3, Math.max(1, Math.floor(typed.length / 2.5))) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - typed.length) >= minEdits) continue;
    const count = edits(typed, candidate.toLowerCase());
    if (count < minEdits) [best, minEdits] = [candidate, count];
  }
  return best;
}

/** The number of edits between two words. Two neighbours that changed places are one. */
export function edits(a: string, b: string): number {
  const count = distance(a, b);
  if (count !== 2 || a.length !== b.length) return count;
  let at = 0;
  while (a[at] === b[at]) at++;
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  return swapped ? 1 : 2;
}

/** The sentence that follows a complaint about `word`: the nearest known word, or all of them. */
export function suggest(word: string, known: Iterable<string>): string {
  const words = [...new Set(known)];
  const match = didYouMean(word, words);
  if (match !== null) return ` Did you mean ${quote(match)}?`;
  return words.length > 0 && words.length <= 20 ? ` Known: ${words.join(', ')}.` : '';
}
