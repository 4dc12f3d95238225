import { listSome, plural, truncate } from '@helix/text';
import { textsOf } from '../file-set.ts';
import { inBackticks, itemized } from '../format.ts';
import { allWritten } from '../gate-input.ts';
import { fail, type Gate, notChecked, pass } from '../gate.ts';
import { depthHint, explainNoMatch } from '../unmatched-files.ts';

interface Match {
  file: string;
  line: number;
  pattern: string;
  text: string;
}

const MAX_MATCHES = 200;

export const grepForbidden: Gate<'grep_forbidden'> = {
  describe({ patterns, files }) {
    const which = files.length > 0 ? ` and that matches ${inBackticks(files)}` : '';
    return `No file that you write or change${which} may have a match of these regular expressions: ${inBackticks(patterns)}.`;
  },

  async check({ patterns, files: globs }, input) {
    const files = await allWritten(input, globs);
    const matches: Match[] = [];
    const hint = depthHint(globs, [...(await input.written()).keys()]);
    if (files.length === 0) {
      const which = globs.length > 0 ? ` that matches ${listSome(globs)}` : '';
      const noMatch = await explainNoMatch(globs, input);
      return notChecked(noMatch ?? `No file${which} was written or changed.${hint}`, { matches });
    }
    for await (const { path, text } of textsOf(files)) {
      for (const pattern of patterns) matches.push(...matchesIn(text, path, pattern));
      if (matches.length >= MAX_MATCHES) break;
    }
    if (matches.length === 0) {
      return pass(`Nothing forbidden in ${plural(files.length, 'file')}.${hint}`, { matches });
    }
    const places = matches.map((it) => `${it.file}:${it.line} matches /${it.pattern}/: ${it.text}`);
    return fail(itemized('Remove what is forbidden:', places), { matches });
  },
};

/** The first match of each line. A pattern may span lines. */
function matchesIn(text: string, file: string, pattern: string): Match[] {
  const source = pattern.replace(/^\(\?i\)/, '');
  const expression = new RegExp(source, source === pattern ? 'gm' : 'gim');
  const matches: Match[] = [];
  let [line, lineStart] = [1, 0];
  const lineEnd = (): number => (text.indexOf('\n', lineStart) + 1 || text.length + 1) - 1;

  for (let match; matches.length < MAX_MATCHES && (match = expression.exec(text));) {
    while (lineEnd() < match.index) [line, lineStart] = [line + 1, lineEnd() + 1];
    const excerpt = text.slice(Math.max(lineStart, match.index - 60), lineEnd());
    matches.push({ file, line, pattern, text: truncate(excerpt.trim(), 160) });
    expression.lastIndex = lineEnd() + 1;
  }
  return matches;
}
