// The step `tests`, which waits for the results of a test framework. They are checks of their own.
import { plural } from '@helix/text';
import type { StepHandler } from '../../bench/driver.ts';
import { checked, done, excerpt, timedOut } from '../../bench/outcomes.ts';
import { COMMANDS, describeFindings, distinct, sum } from '../../recording/board-monitor.ts';
import { openConsole } from './serial-console.ts';

/** How long after a summary the next suite may still begin, or a crash be reported. */
const LINGER_SECONDS = 1.2;

export const tests: StepHandler<'tests'> = async (devices, options) => {
  const { timeout, min_tests: wanted = 1 } = options;
  const { monitor } = devices.recorder;
  // A runner on the host, such as probe-rs, needs no port.
  const hasPort =
    Object.keys(devices.bench.serial).length > 0 || monitor.newRuns(COMMANDS).length === 0;
  const port = hasPort ? await openConsole(devices, options.port) : null;
  const runs = (): ReturnType<typeof monitor.newRuns> => monitor.newRuns(port?.name ?? COMMANDS);
  const passed = (): number => sum(distinct(runs()), 'passed');
  const hasCrashed = (): boolean => monitor.findings(true).some(({ kind }) => kind === 'crash');
  const hasFailed = (): boolean => monitor.findings(true).some(({ fragment }) => !fragment);
  const isComplete = (): boolean =>
    monitor.unfinished() === null && (hasFailed() || (runs().length > 0 && passed() >= wanted));

  for (const deadline = Date.now() + timeout * 1000; port;) {
    const left = (deadline - Date.now()) / 1000;
    if (!(await port.until(() => hasCrashed() || isComplete() || undefined, left))) break;
    // Firmware that runs its tests in a loop would never fall silent.
    if (hasCrashed() || hasFailed() || distinct(runs()).length < runs().length) break;
    const before = runs().length;
    const goesOn = (): boolean => hasFailed() || !isComplete() || runs().length > before;
    if (!(await port.until(() => goesOn() || undefined, LINGER_SECONDS))) break;
  }
  monitor.flush();

  const [count, all, unfinished] = [passed(), runs(), monitor.unfinished()];
  const problem = describeFindings(monitor.findings(true));
  // Suites beyond the count that this step demands are left for the next one.
  const taken = all.slice(
    0,
    1 + all.findIndex((_, n) => sum(distinct(all.slice(0, n + 1)), 'passed') >= wanted),
  );
  const last = problem === null ? taken.at(-1)?.summary : undefined;
  const text = (await port?.read((unread) => endOf(unread, last), 0))?.text ?? '';
  if (problem !== null) {
    monitor.skip(port?.name ?? COMMANDS);
    return checked(false, problem, text);
  }
  const said = text.trim() ? `The board's last words: ${excerpt(text)}` : 'The board was silent';
  if (unfinished !== null) return timedOut(`${unfinished} ${said}.`, text);
  if (all.length === 0)
    return timedOut(`No tests' summary came within ${timeout} s. ${said}.`, text);
  if (count < wanted) {
    return checked(false, `${plural(count, 'test')} passed, but at least ${wanted} must.`, text);
  }
  for (const run of taken) run.isTaken = true;
  return done(`${plural(count, 'test')} passed.`, text);
};

function endOf(unread: string, summary: string | undefined): number | undefined {
  if (summary === undefined) return undefined;
  const start = unread.indexOf(summary);
  return start < 0 ? 0 : start + summary.length;
}
