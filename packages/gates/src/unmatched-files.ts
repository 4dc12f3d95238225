/** What a gate says when its `files` match nothing, which is most often a slip in a glob. */
import { globMatcher } from '@helix/project';
import { listSome } from '@helix/text';
import type { GateInput } from './gate-input.ts';

/** Null if a glob matches anything that the tree has or had, or if there is no glob. */
export async function explainNoMatch(
  globs: readonly string[],
  input: GateInput,
): Promise<string | null> {
  if (globs.length === 0) return null;
  const sets = await Promise.all([input.files(), input.tree(), input.start()]);
  const paths = sets.flatMap((files) => [...(files?.keys() ?? [])]);
  if (paths.some(globMatcher(globs))) return null;
  return `No file matches ${listSome(globs)}.${depthHint(globs, paths)}`;
}

/** A further sentence, if a glob such as `*.py` misses some of the paths only for their depth. */
export function depthHint(globs: readonly string[], paths: readonly string[]): string {
  const matches = globMatcher(globs);
  const missed = paths.filter((path) => !matches(path));
  const shallow = globs.find(
    (glob) => /^[^/]*\*[^/]*$/.test(glob) && missed.some(globMatcher([`**/${glob}`])),
  );
  return shallow
    ? ` ${shallow} matches only at the top level; **/${shallow} looks in folders too.`
    : '';
}
