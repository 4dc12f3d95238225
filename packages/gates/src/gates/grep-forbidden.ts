import { textsOf } from '../file-set.ts';
import { fail, notChecked, pass, type Gate } from '../gate.ts';
import { allWritten } from '../submission.ts';
import { depthHint, explainNoMatch } from '../unmatched-files.ts';
import { counted, inBackticks, itemized, listed, shortened } from '../wording.ts';

interface Match {
  file: string;
  line: number;
  pattern: string;
  text: string;
}

const MATCHES_AT_MOST = 200;

export const grepForbidden: Gate<'grep_forbidden'> = {
  describe({ patterns, files }) {
    const which = files.length > 0 ? ` and that matches ${inBackticks(files)}` : '';
    return `No file that you write or change${which} may have a match of these regular expressions: ${inBackticks(patterns)}.`;
  },

  async check({ patterns, files: globs }, submission) {
    const files = await allWritten(submission, globs);
    const matches: Match[] = [];
    const hint = depthHint(globs, [...(await submission.written()).keys()]);
    if (files.length === 0) {
      const which = globs.length > 0 ? ` that matches ${listed(globs)}` : '';
      const noMatch = await explainNoMatch(globs, submission);
      return notChecked(noMatch ?? `No file${which} was written or changed.${hint}`, { matches });
    }
    for await (const { path, text } of textsOf(files)) {
      for (const pattern of patterns) matches.push(...matchesIn(text, path, pattern));
      if (matches.length >= MATCHES_AT_MOST) break;
    }
    if (matches.length === 0) {
      return pass(`Nothing forbidden in ${counted(files.length, 'file')}.${hint}`, { matches });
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

  for (let match; matches.length < MATCHES_AT_MOST && (match = expression.exec(text));) {
    while (lineEnd() < match.index) [line, lineStart] = [line + 1, lineEnd() + 1];
    const excerpt = text.slice(Math.max(lineStart, match.index - 60), lineEnd());
    matches.push({ file, line, pattern, text: shortened(excerpt.trim(), 160) });
    expression.lastIndex = lineEnd() + 1;
  }
  return matches;
}
