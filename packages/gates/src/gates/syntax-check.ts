import { filesNamed } from '../file-set.ts';
import { fail, notChecked, pass, type Gate } from '../gate.ts';
import { allWritten } from '../submission.ts';
import { mayBeSource } from '../syntax/languages.ts';
import { parseAll } from '../syntax/parse-all.ts';
import { depthHint, explainNoMatch } from '../unmatched-files.ts';
import { counted, inBackticks, itemized, listed } from '../wording.ts';

export const syntaxCheck: Gate<'syntax_check'> = {
  describe({ files }) {
    const which = files.length > 0 ? ` and that matches ${inBackticks(files)}` : '';
    return `Every source or data file (Python, JavaScript, TypeScript, Go, Rust, C, shell, JSON, YAML, TOML, XML and others) that you write or change${which} must parse.`;
  },

  async check({ files: globs }, submission) {
    const names = globs.filter((glob) => !/[*?[{]/.test(glob));
    const present = await (names.length > 0 ? submission.files() : new Map());
    const absent = names.filter((name) => filesNamed(present, name).length === 0);
    if (absent.length > 0) {
      return fail(`Missing: ${listed(absent)}. Write each in ${submission.place}.`);
    }

    const files = await allWritten(submission, globs);
    const noMatch = files.length === 0 && (await explainNoMatch(globs, submission));
    if (noMatch) return fail(`${noMatch} Write such a file, or have the gate's "files" corrected.`);

    const parsed = await parseAll(
      files.filter((file) => mayBeSource(file.path)),
      submission,
    );
    if ('kind' in parsed) return parsed;

    const { checked, errors, skipped } = parsed;
    const others = files.map(({ path }) => path).filter((path) => !checked.has(path));
    const details = { checked: checked.size, errors, not_checked: others };
    if (errors.length > 0) {
      const places = errors.map(({ file, line, message }) => `${file}:${line} ${message}`);
      return fail(
        itemized(`Correct the syntax of ${counted(errors.length, 'file')}:`, places),
        details,
      );
    }
    const reasons = [...new Set(skipped.map((it) => ` ${it.skipped}.`))].join('');
    const notes = reasons + depthHint(globs, [...(await submission.written()).keys()]);
    if (files.length === 0) {
      const which = globs.length > 0 ? ` that matches ${listed(globs)}` : '';
      return notChecked(`No file${which} was written or changed.${notes}`, details);
    }
    if (checked.size === 0) return notChecked(`No parser for ${listed(others)}.${notes}`, details);
    const rest = others.length > 0 ? ` Not checked: ${listed(others)}.` : '';
    return pass(`Parsed ${counted(checked.size, 'file')}.${rest}${notes}`, details);
  },
};
