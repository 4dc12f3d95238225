// The driver of SCPI instruments: the steps `scpi` and `waveform`.
import type { BenchDevices } from '../../bench/bench-devices.ts';
import { addressVariables, type Driver, type StepHandler } from '../../bench/driver.ts';
import { checked, done, excerpt, measure } from '../../bench/outcomes.ts';
import { ScpiInstrument } from './scpi-instrument.ts';
import { captureWaveform } from './waveform.ts';

/** SCPI writes infinity as 9.9E37 and "not a number" as 9.91E37. */
const NO_READING = 9.9e37;

function openInstrument(
  devices: BenchDevices,
  wanted?: string,
  usual?: string,
): Promise<ScpiInstrument> {
  const { bench, options } = devices;
  const [name, endpoint] = devices.pick(bench.instruments, wanted, {
    kind: 'instrument',
    key: 'instruments',
    usual,
  });
  return devices.open(`scpi:${name}`, () => ScpiInstrument.open(options.host, name, endpoint));
}

const scpi: StepHandler<'scpi'> = async (devices, options) => {
  const { send, query, expect, name, unit, min, max, timeout } = options;
  const instrument = await openInstrument(devices, options.instrument);
  const answer = await instrument.lock(async () => {
    if (send !== undefined) await instrument.command(send, timeout);
    return query === undefined ? '' : (await instrument.query(query, timeout)).toString();
  });
  if (query === undefined) return done(`Sent ${send}.`, '');

  const found = `${name ?? query} is ${excerpt(answer)}`;
  const [value, wanted] = [Number(answer || NaN), Number(expect)];
  const byText = expect !== undefined && Number.isNaN(wanted);
  if (byText && !answer.includes(expect)) {
    return checked(false, `${found}, not ${excerpt(expect)}.`, answer);
  }
  if (Math.abs(value) < NO_READING && !byText) {
    const limits = { name, unit, min, max, expect: expect === undefined ? undefined : wanted };
    return measure(devices.recorder, query, value, limits);
  }
  if (min !== undefined || max !== undefined || !Number.isNaN(wanted)) {
    return checked(false, `${found}, which is no reading. Is there a signal?`, answer);
  }
  return byText ? checked(true, `${found}.`, answer) : done(`${found}.`, answer);
};

const waveform: StepHandler<'waveform'> = async (
  devices,
  { instrument, channel, name, timeout },
) => {
  const scope = await openInstrument(devices, instrument, 'scope');
  const samples = await scope.lock(() => captureWaveform(scope, channel, timeout));
  const round = (value: number): number => Number(value.toPrecision(9));
  const rows = samples.map(({ seconds, volts }) => `${round(seconds)},${round(volts)}\n`);
  const csv = `seconds,volts\n${rows.join('')}`;
  const file = devices.recorder.attach(`waveform-${name ?? `channel${channel}`}`, 'csv', csv);
  return done(`Captured ${samples.length} samples as ${file}.`, csv);
};

export const scpiDriver: Driver<'scpi'> = {
  steps: { scpi, waveform },
  variables: (bench) => addressVariables('HELIX_INSTRUMENT', bench.instruments),
};
