import { RefusedError } from '@helix/client';
import { Component, type ReactNode } from 'react';
import type { Resource } from '../data/use-resource.ts';
import type { Tone } from './status.tsx';

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Failure({ error }: { error: Error | string | null | undefined }): ReactNode {
  if (!error) return null;
  const problems = error instanceof RefusedError ? error.problems : [];
  const lines = problems.map((it) => `${it.file}:${it.line}:${it.column} ${it.message}`);
  const text = lines.join('\n') || (typeof error === 'string' ? error : error.message);
  return <Note tone="bad" role="alert" text={text} />;
}

/** A message's first paragraph. Any evidence after that is folded away, since it can fill the screen. */
export function Note(props: { tone: Tone; role?: 'alert'; text: string }): ReactNode {
  const [first, ...rest] = props.text.trim().split('\n\n');
  return (
    <div className={`note ${props.tone}`} role={props.role}>
      <p>{first}</p>
      {rest.length > 0 && (
        <details>
          <summary>More</summary>
          {rest.join('\n\n')}
        </details>
      )}
    </div>
  );
}

interface LoadedProps<T> {
  from: Resource<T>;
  children: (data: T) => ReactNode;
}

/** Its children once there is data; until then a placeholder, or why there is none. */
export function Loaded<T>({ from: { data, error }, children }: LoadedProps<T>): ReactNode {
  if (data !== undefined) return children(data);
  if (error) return <Failure error={error} />;
  return (
    <div className="loading" role="progressbar" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

/** Keeps a view that throws from taking the whole page with it. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return <Failure error={`This view failed: ${error.message}. Reload the page.`} />;
  }
}
