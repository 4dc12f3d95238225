import { listSome, plural } from '@helix/text';
import { filesNamed } from '../file-set.ts';
import { inBackticks, itemized } from '../format.ts';
import { allWritten } from '../gate-input.ts';
import { fail, type Gate, notChecked, pass } from '../gate.ts';
import { parseAll } from '../parsing/parse-all.ts';
import { isTestData } from '../proof/file-roles.ts';
import { mayBeSource } from '../syntax/languages.ts';
import { depthHint, explainNoMatch } from '../unmatched-files.ts';

export const syntaxCheck: Gate<'syntax_check'> = {
  describe({ files }) {
    const which = files.length > 0 ? ` and that matches ${inBackticks(files)}` : '';
    return `Every source or data file (Python, JavaScript, TypeScript, Go, Rust, C, shell, JSON, YAML, TOML, XML and others) that you write or change${which} must parse.`;
  },

  async check({ files: globs }, input) {
    const names = globs.filter((glob) => !/[*?[{]/.test(glob));
    const present = await (names.length > 0 ? input.files() : new Map());
    const absent = names.filter((name) => filesNamed(present, name).length === 0);
    if (absent.length > 0) {
      return fail(`Missing: ${listSome(absent)}. Write each in ${input.place}.`);
    }

    const files = await allWritten(input, globs);
    const noMatch = files.length === 0 && (await explainNoMatch(globs, input));
    if (noMatch) return fail(`${noMatch} Write such a file, or have the gate's "files" corrected.`);

    const parsed = await parseAll(
      files.filter((file) => mayBeSource(file.path)),
      input,
    );
    if ('kind' in parsed) return parsed;

    const { checked, skipped } = parsed;
    const excused = parsed.errors.filter(({ file }) => globs.length === 0 && isTestData(file));
    const errors = parsed.errors.filter((error) => !excused.includes(error));
    for (const { file } of excused) checked.delete(file);
    const others = files.map(({ path }) => path).filter((path) => !checked.has(path));
    const details = { checked: checked.size, errors, not_checked: others };
    if (errors.length > 0) {
      const places = errors.map(({ file, line, message }) => `${file}:${line} ${message}`);
      return fail(
        itemized(`Correct the syntax of ${plural(errors.length, 'file')}:`, places),
        details,
      );
    }
    const reasons = [...new Set(skipped.map((it) => ` ${it.skipped}.`))].join('');
    const onPurpose = excused.length > 0 ? ' Test data may be broken on purpose.' : '';
    const notes = reasons + onPurpose + depthHint(globs, [...(await input.written()).keys()]);
    if (files.length === 0) {
      const which = globs.length > 0 ? ` that matches ${listSome(globs)}` : '';
      return notChecked(`No file${which} was written or changed.${notes}`, details);
    }
    if (checked.size === 0) {
      const why = excused.length > 0 ? 'Nothing was parsed of' : 'No parser for';
      return notChecked(`${why} ${listSome(others)}.${notes}`, details);
    }
    const rest = others.length > 0 ? ` Not checked: ${listSome(others)}.` : '';
    return pass(`Parsed ${plural(checked.size, 'file')}.${rest}${notes}`, details);
  },
};
