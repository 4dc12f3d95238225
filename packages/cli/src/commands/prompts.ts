import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import {
  CATEGORIES_FILE,
  choosePrompts,
  formatFinding,
  formatProblem,
  installedPath,
  lintPrompts,
  missingPrompts,
  type Problem,
  type PromptFinding,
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

/** A repository's CI reads its prompts here, and no shipped one stands in for one that is missing. */
const CI_FOLDER = '.github/prompts';
const USUAL_FOLDERS = [PROMPTS_FOLDER, CI_FOLDER];

interface Linted {
  files: string[];
  findings: PromptFinding[];
  summary: string;
}

interface Flags extends ReportOptions {
  rules?: string;
}

export function define(command: Command): void {
  command
    .command('lint')
    .description("Check the structure of reviewers' prompts")
    .argument(
      '[dir]',
      `a folder of prompts, or one that has ${USUAL_FOLDERS.join(' or ')}; default: this one`,
    )
    .option('--rules <file>', `rules to lay over the shipped ones; default: DIR/${RULES_NAME}`)
    .action(
      exitsWith((dir: string | undefined, flags: Flags) => Promise.resolve(lint(dir, flags))),
    );
}

function lint(dir: string | undefined, flags: Flags): ExitCode {
  const linted = findFolders(dir).map((folder) => lintFolder(folder, flags));
  const findings = linted.flatMap((it) => it.findings);
  const passed = findings.length === 0;
  report(flags, { passed, files: linted.flatMap((it) => it.files), findings }, () => [
    ...findings.map(formatFinding),
    ...linted.map(({ summary }) => summary),
  ]);
  return passed ? EXIT.done : EXIT.failed;
}

function lintFolder(folder: string, flags: Flags): Linted {
  const problems: Problem[] = [];
  const ownRules = flags.rules ? read(flags.rules) : readIfThere(path.join(folder, RULES_NAME));
  const rules = readPromptRules(ownRules, problems);
  const beside = path.join(folder, '..', path.basename(CATEGORIES_FILE));
  const categories = readCategories(readIfThere(beside), problems);
  if (problems.some(({ severity }) => severity === 'error')) {
    throw new CliError(EXIT.usage, problems.map(formatProblem).join('\n'), { problems });
  }
  warn(...problems.map(formatProblem));

  const names = readdirSync(folder).sort();
  const files = choosePrompts(names, rules).map((it) => path.join(folder, it));
  if (files.length === 0) {
    const wanted = rules.files.join(', ');
    throw new CliError(EXIT.usage, `${folder} has no prompts. Name a folder with ${wanted}.`);
  }
  const prompts = files.map((file) => ({ ...read(file), categories }));
  const findings = lintPrompts(prompts, rules);
  const missing = missingPrompts(folder, names, rules.required.names);
  if (rules.required.isOwn || path.resolve(folder).endsWith(`/${CI_FOLDER}`))
    findings.push(...missing);
  else
    warn(
      ...missing.map(({ file }) => `${file} is missing, so a panel uses the one that HELIX ships.`),
    );
  const checked = `${plural(files.length, 'prompt')}, ${plural(rules.rules.length, 'rule')}`;
  const outcome = findings.length === 0 ? 'no findings' : plural(findings.length, 'finding');
  return { files, findings, summary: `${folder}: ${checked}, ${outcome}.` };
}

function findFolders(dir: string | undefined): string[] {
  if (dir !== undefined && !isFolder(dir))
    throw new CliError(EXIT.usage, `${dir} is not a folder.`);
  const usual = USUAL_FOLDERS.map((name) => path.join(dir ?? '.', name)).filter(isFolder);
  if (usual.length > 0) return usual;
  if (dir !== undefined) return [dir];
  throw new CliError(
    EXIT.usage,
    `There are no prompts here, in ${USUAL_FOLDERS.join(' or ')}. Name their folder. ` +
      `Those that HELIX ships are in ${installedPath(PROMPTS_FOLDER)}.`,
  );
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
