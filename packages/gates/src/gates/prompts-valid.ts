import {
  CATEGORIES_FILE,
  choosePrompts,
  formatFinding,
  formatProblem,
  lintPrompts,
  type Problem,
  PROMPTS_FOLDER,
  readCategories,
  readPromptRules,
  RULES_NAME,
  type TextFile,
} from '@helix/project';
import { plural } from '@helix/text';
import { type FileSet, matching, textOf, textsOf } from '../file-set.ts';
import { inBackticks, itemized } from '../format.ts';
import { fail, type Gate, misconfigured, pass } from '../gate.ts';

export const promptsValid: Gate<'prompts_valid'> = {
  describe({ files }) {
    const which = files.length > 0 ? inBackticks(files) : "The reviewers' prompts";
    return `${which} must pass \`helix prompts lint\`, which you can run on their folder.`;
  },

  async check({ files, rules: rulesName }, input) {
    // The project's, as frozen: an attempt's own rules would let it pass anything.
    const project = await input.project();
    const ownRules = await fileOf(project, rulesName ?? `${PROMPTS_FOLDER}/${RULES_NAME}`);
    if (rulesName && !ownRules) return misconfigured(`the project has no file ${rulesName}.`);
    const problems: Problem[] = [];
    const rules = readPromptRules(ownRules, problems);
    const categories = readCategories(await fileOf(project, CATEGORIES_FILE), problems);
    const errors = problems.filter(({ severity }) => severity === 'error');
    if (errors.length > 0) return misconfigured(errors.map(formatProblem).join('\n'));

    const present = await input.files();
    const named = files.length > 0 ? files : rules.files.map((glob) => `**/${glob}`);
    const found = matching(present, named);
    const written = await input.written();
    const chosen =
      found.length > 0 || files.length > 0
        ? found
        : matching(written, ['**/*.md']).filter((it) => choosePrompts([it.path], rules).length > 0);
    if (chosen.length === 0) return fail(`No prompt matches ${named.join(', ')}. Write one.`);

    const prompts = [];
    for await (const { path, text } of textsOf(chosen)) {
      prompts.push({ file: path, text, categories });
    }
    const findings = lintPrompts(prompts, rules);
    const details = { files: chosen.map(({ path }) => path), findings };
    return findings.length === 0
      ? pass(`No findings in ${plural(chosen.length, 'prompt')}.`, details)
      : fail(itemized('The prompts break these rules:', findings.map(formatFinding)), details);
  },
};

async function fileOf(files: FileSet, name: string): Promise<TextFile | null> {
  const file = files.get(name);
  return file?.regular ? { file: name, text: await textOf(file) } : null;
}
