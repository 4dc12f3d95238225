import { plural } from '@helix/text';
import { type PointerEvent, type ReactNode, useMemo, useState } from 'react';
import { dotted } from '../format.ts';
import { type Sample, thinned, withUnit } from './samples.ts';

/** The plot's own units. It is stretched to the room that it has. */
const [WIDTH, HEIGHT] = [1000, 100];
const SHARES = [0, 0.5, 1];

export function Waveform({ name, samples }: { name: string; samples: Sample[] }): ReactNode {
  const points = useMemo(() => thinned(samples, WIDTH), [samples]);
  const [pointed, setPointed] = useState<Sample>();
  const [first, last] = [samples[0]?.seconds ?? 0, samples.at(-1)?.seconds ?? 0];
  const volts = points.map((point) => point.volts);
  const [low, high] = [Math.min(...volts), Math.max(...volts)];
  const x = ({ seconds }: Sample): number => (WIDTH * (seconds - first)) / (last - first || 1);
  const y = (it: Sample): number => HEIGHT * (high > low ? (high - it.volts) / (high - low) : 0.5);

  const point = ({ clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    setPointed(samples[Math.round(((clientX - left) / width) * (samples.length - 1))]);
  };
  const summary = dotted(
    `${withUnit(high - low, 'V')} peak to peak`,
    plural(samples.length, 'sample'),
  );
  return (
    <figure className="card waveform">
      <figcaption className="toolbar">
        <strong>{name.split('/').at(-1)}</strong>
        <span className="muted push">
          {pointed
            ? `${withUnit(pointed.volts, 'V')} at ${withUnit(pointed.seconds, 's')}`
            : summary}
        </span>
      </figcaption>
      <div className="plot">
        <div className="y-axis">
          {SHARES.map((share) => (
            <small key={share}>{withUnit(high - share * (high - low), 'V')}</small>
          ))}
        </div>
        <svg
          viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`Waveform, ${summary}`}
          onPointerMove={point}
          onPointerLeave={() => setPointed(undefined)}
        >
          <path
            d={SHARES.map((it) => `M0 ${it * HEIGHT}H${WIDTH}M${it * WIDTH} 0V${HEIGHT}`).join('')}
          />
          {pointed && <path className="cursor" d={`M${x(pointed)} 0V${HEIGHT}`} />}
          <polyline points={points.map((it) => `${x(it)},${y(it)}`).join(' ')} />
        </svg>
        <div className="x-axis">
          {SHARES.map((share) => (
            <small key={share}>{withUnit(first + share * (last - first), 's')}</small>
          ))}
        </div>
      </div>
    </figure>
  );
}
