import { plural } from '@helix/text';
import { type ReactNode, useMemo } from 'react';
import { linesOf } from '../data/line-buffer.ts';
import { Empty } from '../parts/states.tsx';
import { type Kind, kindsOf } from './diff-lines.ts';
import { Lines } from './lines.tsx';

export function Diff({ patch }: { patch: string }): ReactNode {
  const lines = useMemo(() => linesOf(patch), [patch]);
  const kinds = useMemo(() => kindsOf(lines), [lines]);
  if (lines.length === 0) return <Empty title="No file was changed" />;
  const count = (wanted: Kind): number => kinds.filter((kind) => kind === wanted).length;
  return (
    <Lines label="Diff" lines={lines} classOf={(index) => kinds[index]}>
      <strong>{plural(count('header'), 'file')}</strong>
      <span className="toned good">+{count('added')}</span>
      <span className="toned bad">−{count('removed')}</span>
    </Lines>
  );
}
