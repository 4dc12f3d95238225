import { plural } from '@helix/text';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { plain } from '../data/line-buffer.ts';
import { VirtualList } from '../parts/virtual-list.tsx';

const LINE_HEIGHT = 20;
const LINE_CHARACTERS = 10_000;
/** Firefox lays out nothing that is higher than 17 million pixels. */
const MAX_LINES = 800_000;

interface LinesProps {
  label: string;
  lines: string[];
  /** Keeps the last line in view until the reader scrolls away. */
  follows?: boolean;
  /** Breaks long lines, as prose needs. */
  wraps?: boolean;
  /** Shown above the lines, before the filter. */
  children?: ReactNode;
}

/** Text of any length. A browser's search sees only what is on screen, so it has a filter. */
export function Lines({ label, lines, follows, wraps, children }: LinesProps): ReactNode {
  const [typed, setTyped] = useState('');
  const filter = useDeferredValue(typed).toLowerCase();
  const matches = useMemo(
    () => (filter ? lines.flatMap((it, i) => (it.toLowerCase().includes(filter) ? i : [])) : null),
    [lines, filter],
  );
  const found = matches?.length ?? lines.length;
  const count = Math.min(found, MAX_LINES);
  const total = plural(lines.length, 'line');

  const row = (position: number): ReactNode => {
    const index = matches?.[found - count + position] ?? found - count + position;
    const text = plain(lines[index] ?? '');
    return (
      <div className="line" data-number={index + 1}>
        {text.length > LINE_CHARACTERS ? `${text.slice(0, LINE_CHARACTERS)}…` : text}
      </div>
    );
  };
  return (
    <div className="card">
      <div className="toolbar">
        {children}
        <span className="muted push">
          {count < lines.length ? `${count.toLocaleString('en')} of ${total}` : total}
        </span>
        <input
          type="search"
          placeholder="Filter"
          aria-label={`Filter: ${label}`}
          onChange={(event) => setTyped(event.target.value)}
        />
      </div>
      <VirtualList
        className={wraps ? 'lines wraps' : 'lines'}
        measured={wraps}
        {...{ label, count, row, follows }}
        height={LINE_HEIGHT}
      />
    </div>
  );
}
