import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import {
  CATEGORIES_FILE,
  choosePrompts,
  formatFinding,
  formatProblem,
  installedPath,
  lintPrompts,
  type Problem,
  PROMPTS_FOLDER,
  readCategories,
  readPromptRules,
  RULES_NAME,
  type TextFile,
} from '@helix/project';
import { plural, decodeText } from '@helix/text';
import type { Command } from 'commander';
import { CliError, EXIT, type ExitCode, exitsWith } from '../exit.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';

interface Flags extends ReportOptions {
  rules?: string;
}

export function define(command: Command): void {
  command
    .command('lint')
    .description("Check the structure of reviewers' prompts")
    .argument(
      '[dir]',
      `a folder of prompts, or a project; default: ${PROMPTS_FOLDER}, else HELIX's`,
    )
    .option('--rules <file>', `rules to lay over the shipped ones; default: DIR/${RULES_NAME}`)
    .action(
      exitsWith((dir: string | undefined, flags: Flags) => Promise.resolve(lint(dir, flags))),
    );
}

function lint(dir: string | undefined, flags: Flags): ExitCode {
  const folder = findFolder(dir);
  const problems: Problem[] = [];
  const ownRules = flags.rules ? read(flags.rules) : readIfThere(path.join(folder, RULES_NAME));
  const rules = readPromptRules(ownRules, problems);
  const beside = path.join(folder, '..', path.basename(CATEGORIES_FILE));
  const categories = readCategories(readIfThere(beside), problems);
  if (problems.some(({ severity }) => severity === 'error')) {
    throw new CliError(EXIT.usage, problems.map(formatProblem).join('\n'), { problems });
  }
  warn(...problems.map(formatProblem));

  const files = choosePrompts(readdirSync(folder).sort(), rules).map((it) => path.join(folder, it));
  if (files.length === 0) {
    const wanted = rules.files.join(', ');
    throw new CliError(EXIT.usage, `${folder} has no prompts. Name a folder with ${wanted}.`);
  }
  const prompts = files.map((file) => ({ ...read(file), categories }));
  const findings = lintPrompts(prompts, rules);
  const passed = findings.length === 0;
  const checked = `${plural(files.length, 'prompt')}, ${plural(rules.rules.length, 'rule')}`;
  report(flags, { passed, files, findings }, () => [
    ...findings.map(formatFinding),
    `${folder}: ${checked}, ${passed ? 'no findings' : plural(findings.length, 'finding')}.`,
  ]);
  return passed ? EXIT.done : EXIT.failed;
}

function findFolder(dir: string | undefined): string {
  const candidates = [path.join(dir ?? '.', PROMPTS_FOLDER), dir ?? installedPath(PROMPTS_FOLDER)];
  if (dir !== undefined && !isFolder(dir))
    throw new CliError(EXIT.usage, `${dir} is not a folder.`);
  return candidates.find(isFolder) ?? '.';
}

function isFolder(name: string): boolean {
  try {
    return statSync(name).isDirectory();
  } catch {
    return false;
  }
}

function readIfThere(file: string): TextFile | null {
  return statSync(file, { throwIfNoEntry: false }) ? read(file) : null;
}

function read(file: string): TextFile {
  try {
    return { file, text: decodeText(readFileSync(file)) };
  } catch (error) {
    const { code = 'unknown error' } = error as NodeJS.ErrnoException;
    throw new CliError(EXIT.usage, `${file} can't be read (${code}).`);
  }
}
