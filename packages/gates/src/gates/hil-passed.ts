import {
  describeFailure,
  describePassRate,
  type Evidence,
  firstFailure,
  isScript,
} from '@helix/project';
import { plural } from '@helix/text';
import { readEvidence } from '../evidence.ts';
import { matching, textOf } from '../file-set.ts';
import type { GateInput } from '../gate-input.ts';
import { fail, failUpstream, type Failure, type Gate, pass } from '../gate.ts';

interface Tally {
  passed: number;
  failures: string[];
}

const NAMED_FAILURES = 10;
const NOTHING_CHECKED =
  'Nothing was checked. Add a step with "expect" or limits, run tests on the board, ' +
  'or have the command write a JUnit file to output/.';
const BOARD_UNSEEN =
  "HELIX checked no answer of the board, and a script's own results are only a report. Add a " +
  'check such as `helix lab serial --expect` or `helix lab memory --expect`, or run tests on ' +
  'the board. Only the project can name a test command whose results count, as "demo".';

export const hilPassed: Gate<'hil_passed'> = {
  describe(_options, { demo }) {
    const what = demo
      ? `this command:\n\n${demo.trim().replace(/^/gm, '    ')}\n\n`
      : '`output/steps.yaml`, a list of steps that you write, such as:\n\n' +
        '    - flash: input/build/firmware.elf\n' +
        '    - serial: { send: PING, expect: PONG, timeout: 2s }\n\n' +
        'Each `helix lab` command is a step, with its flags as keys. Or write `output/demo.sh`, ' +
        'a script of such commands. ';
    const check = demo
      ? "a step with `expect` or limits, a test framework's lines on the serial port, or a JUnit file " +
        'that the run writes to `output/`'
      : "a step that holds the board's answer to `expect` or limits, or a test framework's lines on the " +
        'serial port; what your own script prints, or writes to a JUnit file, is none';
    return (
      `When you are done, HELIX tears the bench down and itself runs ${what}Only that run is ` +
      `evidence, so it has to flash the firmware, through HELIX. It needs at least one check (${check}), ` +
      'and nothing may fail or crash. `helix lab try` rehearses it.'
    );
  },

  async check({ junit }, input) {
    const evidence = await readEvidence(input);
    if ('kind' in evidence) return evidence;
    const { bench, firmware, steps, unity, logTail } = evidence;
    const details = { bench, firmware };
    const failed = (failure: Failure): Failure => ({
      ...failure,
      message: describeFailure(evidence, failure.message),
      details,
      logTail,
    });
    if (bench === null) return fail('It ran on no bench. Give the phase "tools" or a "bench".');

    const reports = await readReports(evidence, junit, input);
    const failure = firstFailure(evidence);
    // Evidence that has a failed step tells of the board's failed tests there.
    const tests = [
      ...(failure ? [] : (unity?.failures ?? [])),
      ...('kind' in reports ? [] : reports.failures),
    ];
    if (tests.length > 0) {
      const named = tests.slice(0, NAMED_FAILURES).join('\n');
      return failed(failUpstream(`Tests failed on the bench ${bench}:\n${named}`));
    }
    if (failure) {
      // A script that fails because the board's tests did has no bug of its own.
      const isUpstream =
        failure.upstream || Boolean(unity?.failures.length) || evidence.diagnosis?.kind === 'fault';
      return failed((isUpstream ? failUpstream : fail)(failure.message));
    }
    if ('kind' in reports) return failed(reports);
    if (unity?.finished === false) {
      return failed(
        failUpstream("The board's tests began, but their summary never came. Did the board stop?"),
      );
    }

    const checked = steps.filter(({ check }) => check);
    const seen = checked.filter((step) => !isScript(step)).length + (unity?.passed ?? 0);
    const reported =
      checked.filter(isScript).length + reports.passed + (evidence.reportedPasses ?? 0);
    // An agent's script can print or write whatever it likes, so its word counts only against it.
    const isAgents = evidence.source?.startsWith('output/');
    const checks = isAgents ? seen : seen + reported;
    if (checks === 0) return failed(fail(isAgents ? BOARD_UNSEEN : NOTHING_CHECKED));
    const sentences = [
      `${plural(checks, 'check')} passed on the bench ${bench}.`,
      describePassRate(evidence),
    ];
    const { runs, passed } = evidence.repeat ?? {};
    return pass(sentences.filter(Boolean).join(' '), {
      ...details,
      checks,
      ...(runs && { runs, passed }),
    });
  },
};

/** Only files that the run on the bench wrote are read. */
async function readReports(
  { reports }: Evidence,
  junit: string | undefined,
  input: GateInput,
): Promise<Tally | Failure> {
  const tally: Tally = { passed: 0, failures: [] };
  if (reports.length === 0 && junit === undefined) return tally;
  const named = matching(await input.files(), junit === undefined ? [] : [junit]);
  const files = named.filter(({ path }) => reports.includes(path));
  if (files.length === 0 && junit) return fail(`The run wrote no JUnit report at output/${junit}.`);

  const { readJunit } = await import('../reports/junit.ts');
  for (const file of files) {
    const text = await textOf(file);
    try {
      const { counts, tests } = readJunit(text);
      const failures = tests
        .filter(({ status }) => status === 'failed')
        .map(({ name, message = '' }) => `${name}: ${message.slice(0, 300)}`);
      if (counts.failed > failures.length) failures.push(`${file.path} counts failed tests.`);
      tally.passed += counts.passed;
      tally.failures.push(...failures);
    } catch (error) {
      return fail(`output/${file.path} is not a JUnit report: ${(error as Error).message}`);
    }
  }
  return tally;
}
