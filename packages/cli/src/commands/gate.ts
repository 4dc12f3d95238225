import { statSync } from 'node:fs';
import path from 'node:path';
import {
  type GateResult,
  type GateSpec,
  gateStatus,
  type Verdict,
  withoutDoubt,
} from '@helix/model';
import { loadSettings, parseGate } from '@helix/project';
import type { Attempt, TaskContext } from '@helix/workspace';
import type { Command } from 'commander';
import { CliError, EXIT, type ExitCode, exitsWith } from '../exit.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';

interface Flags extends ReportOptions, Record<string, unknown> {
  options?: string;
  base?: string;
  verbose?: boolean;
}

type Outcome = Omit<Verdict, 'judged'>;

/** Each is the gate's option of that name. Those that end in `...` may be repeated. */
const OPTION_FLAGS = {
  command: ['line', 'the command of command or tests_pass'],
  file: ['name', 'the file to read'],
  files: ['glob...', 'the files to look at'],
  patterns: ['regex...', 'what grep_forbidden looks for'],
  schema: ['file', 'the schema of json_schema'],
  format: ['name', 'the format of adr_valid: helix or madr'],
  timeout: ['duration', 'how long a command may take'],
  folder: ['path', 'find and run the tests in this folder of the code'],
  test_path: ['path', 'run only the tests below this path'],
  test: ['name', 'run only the tests of this name'],
  min_tests: ['count', 'how many tests must pass'],
  junit: ['file', 'the JUnit XML report that the command writes'],
  allow_test_changes: ['name...', 'tests that may change, go missing or be skipped'],
  allow_failing: ['base', 'tolerate tests that fail in --base too'],
} as const;

export function define(command: Command): void {
  command
    .argument('[name]', "a gate; inside an attempt the default is all the phase's visible gates")
    .argument('[dir]', 'the folder to judge; the default is this attempt, or else this folder')
    .option('--options <json>', "the gate's options, as a JSON object")
    .option('--base <dir>', 'the starting point, for unchanged and for comparing tests')
    .option('-v, --verbose', "show commands' output as it comes");
  for (const [key, [value, help]] of Object.entries(OPTION_FLAGS)) {
    const flag = `--${key.replaceAll('_', '-')} <${value.replace('...', '')}>`;
    if (!value.endsWith('...')) command.option(flag, help);
    else command.option(flag, `${help} (repeatable)`, (it, all?: string[]) => [...(all ?? []), it]);
  }
  command.action(exitsWith(run));
}

async function run(
  name: string | undefined,
  dir: string | undefined,
  flags: Flags,
): Promise<ExitCode> {
  const { localContext, openAttempt } = await import('@helix/workspace');
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopping.abort());
  const context = await localContext({
    limits: loadSettings({}, process.env).limits,
    signal: stopping.signal,
    ...(flags.verbose && { onText: (text: string) => warn(text.trimEnd()) }),
  });
  try {
    const attempt = dir === undefined ? await openAttempt(process.env, context) : null;
    const outcome = attempt
      ? await tryAttempt(attempt, name, flags, context)
      : await tryFolder(dir ?? '.', name, flags, context);
    return conclude(outcome, name, flags);
  } catch (error) {
    throw stopping.signal.aborted ? new CliError(EXIT.failed, 'Stopped.') : error;
  } finally {
    await context.close();
  }
}

async function tryAttempt(
  { task, notes }: Attempt,
  name: string | undefined,
  flags: Flags,
  context: TaskContext,
): Promise<Outcome> {
  warn(...notes);
  let { phase } = task;
  if (name !== undefined) {
    const own = phase.gates.filter((gate) => gate.name === name);
    const asGiven = own.length > 0 && Object.keys(optionsIn(flags)).length === 0;
    const gates = asGiven ? own : [gateFrom(name, flags)];
    phase = { ...phase, gates, checksTree: phase.checksTree || !asGiven };
  }
  const { checkResult } = await import('@helix/gates');
  const ending = await checkResult({ ...task, phase }, context);
  if (ending.kind === 'checked') return ending.verdict;
  throw new CliError(
    EXIT.usage,
    'reason' in ending ? ending.reason : `No gate could run: ${ending.kind}.`,
  );
}

async function tryFolder(
  dir: string,
  name: string | undefined,
  flags: Flags,
  context: TaskContext,
): Promise<Outcome> {
  if (name === undefined) {
    throw new CliError(EXIT.usage, 'Outside an attempt, name a gate: helix gate syntax_check DIR');
  }
  const gates = [gateFrom(name, flags)];
  const base = flags.base === undefined ? null : existingFolder(flags.base);
  const { checkFolder } = await import('@helix/gates');
  const judgement = await checkFolder(gates, { folder: existingFolder(dir), base }, context);
  if (judgement.kind === 'misconfigured') throw new CliError(EXIT.usage, judgement.reason);
  return judgement.verdict;
}

function conclude(outcome: Outcome, name: string | undefined, flags: Flags): ExitCode {
  const { missing, logTail } = outcome;
  // No person is asked here, so a gate that leaves its verdict to one has checked nothing,
  // and one that has doubts fails.
  const gates = withoutDoubt(outcome.gates).map((gate): GateResult =>
    gate.details.question === undefined ? gate : { ...gate, unchecked: true },
  );
  if (name !== undefined && gates.some(({ details }) => details.question !== undefined)) {
    throw new CliError(EXIT.usage, `Only a person can decide ${name}, in a job.`);
  }
  const passed = missing.length === 0 && gates.every((gate) => gate.passed);
  const [only] = name !== undefined && gates.length === 1 ? gates : [];
  report(flags, only ?? { passed, missing, gates }, () => [
    ...missing.map((glob) => `Missing or empty output: ${glob}`),
    ...gates.map((it) => `${it.gate} ${gateStatus(it)}: ${it.message}`),
    ...(logTail && !flags.verbose ? ['', logTail] : []),
    ...(passed && gates.length === 0 ? ['This phase has no gate that can be tried here.'] : []),
  ]);
  return passed ? EXIT.done : EXIT.failed;
}

function gateFrom(name: string, flags: Flags): GateSpec {
  const { gate, problems } = parseGate({ ...optionsIn(flags), type: name });
  // A warning is about an unknown option. Here it was typed a moment ago, and is surely a mistake.
  if (gate && problems.length === 0) return gate;
  throw new CliError(EXIT.usage, problems.map((problem) => problem.message).join('\n'));
}

function optionsIn(flags: Flags): Record<string, unknown> {
  const given = Object.keys(OPTION_FLAGS).flatMap((key) => {
    const value = flags[key.replace(/_(\w)/g, (_match, letter: string) => letter.toUpperCase())];
    return value === undefined ? [] : [[key, value] as const];
  });
  return { ...jsonObject(flags.options ?? '{}'), ...Object.fromEntries(given) };
}

function jsonObject(text: string): object {
  const refusal = new CliError(
    EXIT.usage,
    `--options takes a JSON object, as in '{"min_tests": 3}'.`,
  );
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refusal;
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw refusal;
  return value;
}

function existingFolder(dir: string): string {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory()) return path.resolve(dir);
  throw new CliError(EXIT.usage, `${dir} is not a folder.`);
}
