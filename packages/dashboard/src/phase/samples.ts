export interface Sample {
  seconds: number;
  volts: number;
}

const PREFIXES = ['p', 'n', 'µ', 'm', '', 'k'];

/** The samples of a waveform's CSV file; null if the text is not one. */
export function samplesOf(text: string): Sample[] | null {
  if (!/^seconds,volts\r?\n/.test(text)) return null;
  const samples = text.split('\n').flatMap((line) => {
    const [seconds = NaN, volts = NaN] = line.split(',').map(Number.parseFloat);
    return Number.isFinite(seconds + volts) ? { seconds, volts } : [];
  });
  return samples.length > 1 ? samples : null;
}

/** Keeps the lowest and the highest sample of each column, so that no spike is lost. */
export function thinned(samples: Sample[], columns: number): Sample[] {
  const each = Math.ceil(samples.length / columns);
  if (each <= 2) return samples;
  const kept: Sample[] = [];
  for (let first = 0; first < samples.length; first += each) {
    const column = samples.slice(first, first + each);
    const low = column.reduce((a, b) => (b.volts < a.volts ? b : a));
    const high = column.reduce((a, b) => (b.volts > a.volts ? b : a));
    kept.push(...(low.seconds < high.seconds ? [low, high] : [high, low]));
  }
  return kept;
}

/** Such as `2.5 ms`. */
export function withUnit(value: number, unit: string): string {
  const rounded = Number(value.toPrecision(3));
  if (Math.abs(rounded) < 1e-12) return `0 ${unit}`;
  const step = Math.min(Math.floor(Math.log10(Math.abs(rounded)) / 3), 1);
  return `${Number((rounded / 1000 ** step).toPrecision(3))} ${PREFIXES[step + 4]}${unit}`;
}
