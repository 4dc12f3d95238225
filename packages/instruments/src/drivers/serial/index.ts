// The driver of the board's text ports: the steps `serial`, `tests` and `unity`.
import type { BenchConfig, StepOptions } from '@helix/project';
import type { BenchDevices } from '../../bench/bench-devices.ts';
import { addressVariables, type Driver, type StepHandler, variableOf } from '../../bench/driver.ts';
import {
  checked,
  done,
  excerpt,
  measure,
  type StepOutcome,
  timedOut,
} from '../../bench/outcomes.ts';
import { addressOf } from '../../host/shared-ports.ts';
import { openConsole } from './serial-console.ts';
import { tests } from './tests-step.ts';

const NEWLINES = { lf: '\n', crlf: '\r\n', cr: '\r', none: '' };
const EXPECT_SECONDS = 5;
const LISTEN_SECONDS = 1;

const serial: StepHandler<'serial'> = async (devices, options) => {
  const { send, expect, match, expect_not: forbidden, timeout, close } = options;
  const expects = expect !== undefined || match !== undefined;
  const listens =
    timeout !== undefined || forbidden !== undefined || (send === undefined && !close);
  if (send !== undefined)
    (await openConsole(devices, options.port)).send(send, NEWLINES[options.newline]);
  let outcome = done(send === undefined ? 'The ports are closed.' : `Sent ${excerpt(send)}.`, '');
  if (expects || listens) {
    outcome = await listen(
      devices,
      options,
      timeout ?? (expects ? EXPECT_SECONDS : LISTEN_SECONDS),
    );
  }
  if (close) await devices.closeDevices();
  return outcome;
};

async function listen(
  devices: BenchDevices,
  options: StepOptions['serial'],
  seconds: number,
): Promise<StepOutcome> {
  const { expect, match, expect_not: forbidden, name, min, max } = options;
  const shape = match === undefined ? null : new RegExp(match, 'm');
  const port = await openConsole(devices, options.port);
  const { found, text } = await port.read((unread, last) => {
    const ends = [];
    if (expect !== undefined) ends.push(endOfText(unread, expect));
    if (shape) ends.push(endOfMatch(unread, shape, last));
    const met = ends.length > 0 && ends.every((end) => end !== undefined);
    if (met) return Math.max(...(ends as number[]));
    return forbidden === undefined ? undefined : endOfText(unread, forbidden);
  }, seconds);

  const said = text.trim() ? `the board said ${excerpt(text)}` : 'the board stayed silent';
  if (forbidden !== undefined && text.includes(forbidden)) {
    return checked(false, `Expected no ${excerpt(forbidden)}, but ${said}.`, text);
  }
  if (expect === undefined && !shape) return done(`In ${seconds} s ${said}.`, text);
  const wanted = [expect && excerpt(expect), match && `/${match}/`].filter(Boolean).join(' and ');
  if (!found) return timedOut(`Expected ${wanted} within ${seconds} s, but ${said}.`, text);
  if ([name, min, max].every((limit) => limit === undefined) || !shape) {
    return checked(true, `Got ${wanted}.`, text);
  }
  const [whole = '', group = whole] = shape.exec(text) ?? [];
  const value = group.trim() === '' ? NaN : Number(group);
  if (Number.isNaN(value)) return checked(false, `${excerpt(group)} is not a number.`, text);
  return { ...measure(devices.recorder, wanted, value, { name, min, max }), check: true };
}

function endOfText(unread: string, text: string): number | undefined {
  const start = unread.indexOf(text);
  return start < 0 ? undefined : start + text.length;
}

/** A line that is still arriving could match with half of a number. */
function endOfMatch(unread: string, shape: RegExp, last: boolean): number | undefined {
  const whole = Math.max(unread.lastIndexOf('\n'), unread.lastIndexOf('\r')) + 1;
  const found = shape.exec(last ? unread : unread.slice(0, whole));
  return found ? found.index + found[0].length : undefined;
}

function mainPortOf({ serial: ports }: BenchConfig): BenchConfig['serial'][string] | undefined {
  return ports.console ?? Object.values(ports)[0];
}

export const serialDriver: Driver<'serial'> = {
  steps: { serial, tests, unity: (devices, options) => tests(devices, options) },
  variables(bench) {
    const main = mainPortOf(bench);
    return {
      HELIX_SERIAL_PORT: main && addressOf(main),
      HELIX_SERIAL_DEVICE: main && addressOf(main),
      HELIX_SERIAL_BAUD: main?.baud,
      ...addressVariables('HELIX_SERIAL_PORT', bench.serial),
      ...addressVariables('HELIX_SERIAL_DEVICE', bench.serial),
    };
  },
  boardPorts: (devices) =>
    Object.entries(devices.bench.serial).map(([name, port]) => ({
      key: `serial:${name}`,
      endpoint: port,
      variables: [
        variableOf('HELIX_SERIAL_PORT', name),
        ...(port === mainPortOf(devices.bench) ? ['HELIX_SERIAL_PORT'] : []),
      ],
      needsFirmware: port.open === 'after-flash',
      recordsBoot: true,
      open: () => openConsole(devices, name),
      watch: () => openConsole(devices, name),
    })),
};
