// Turns an oscilloscope's trace into seconds and volts.
import { BrokenStep } from '../../host/errors.ts';
import type { ScpiInstrument } from './scpi-instrument.ts';

interface Sample {
  seconds: number;
  volts: number;
}

/** Fetches what a channel shows, with the `:WAVeform` commands that Keysight and Rigol share. */
export async function captureWaveform(
  scope: ScpiInstrument,
  channel: number,
  seconds: number,
): Promise<Sample[]> {
  const rigol = /rigol/i.test((await scope.query('*IDN?', seconds)).toString());
  await scope.command(`:WAV:SOUR CHAN${channel}`, seconds);
  await scope.command(':WAV:FORM BYTE', seconds);
  const preamble = (await scope.query(':WAV:PRE?', seconds)).toString();
  const scale = preamble.split(',').slice(4, 10).map(parseFloat);
  if (scale.length < 6 || !scale.every(Number.isFinite)) {
    throw new BrokenStep(`${scope.name} has a waveform preamble of an unknown kind: ${preamble}`);
  }
  const [xStep = 0, xOrigin = 0, xReference = 0, yStep = 0, yOrigin = 0, yReference = 0] = scale;
  // Rigol gives the origin in steps, Keysight in volts.
  const offset = rigol ? -yOrigin * yStep : yOrigin;
  return Array.from(await scope.query(':WAV:DATA?', seconds), (code, index) => ({
    seconds: (index - xReference) * xStep + xOrigin,
    volts: (code - yReference) * yStep + offset,
  }));
}
