import type { Run } from '@helix/client';
import { type ReactNode, useMemo, useState } from 'react';
import { useTaskLog } from '../data/use-task-log.ts';
import { clock } from '../format.ts';
import { Loaded } from '../parts/states.tsx';
import { StatusIcon } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { Evidence } from './gates.tsx';
import { TaskLog } from './task-log.tsx';
import { type Turn, turnsOf } from './turns.ts';

const GIST_FIELDS = ['command', 'file_path', 'path', 'pattern'];

export function Transcript({ jobId, work }: { jobId: string; work: Run }): ReactNode {
  const grows = work.ended_at === null;
  const log = useTaskLog(jobId, `${work.log}.transcript`, grows);
  const turns = useMemo(() => turnsOf(log.data ?? []), [log.data]);
  // A row forgets its own state when it scrolls out of view.
  const [opened, setOpened] = useState<Record<number, boolean>>({});

  const row = (turn: Turn, index: number): ReactNode => (
    <div className="turn">
      <time>{clock(turn.at)}</time>
      {turn.kind === 'text' ? (
        <p className="prose">{turn.text.trim()}</p>
      ) : (
        <details
          open={opened[index]}
          onToggle={({ currentTarget: { open } }) =>
            setOpened((old) => ({ ...old, [index]: open }))
          }
        >
          <summary>
            <StatusIcon status={statusOf(turn, grows)} />
            <strong>{turn.name}</strong>
            <span className="mono">{gistOf(turn.input)}</span>
          </summary>
          {opened[index] && turn.input != null && <Evidence value={turn.input} />}
          {opened[index] && turn.result && <pre>{turn.result.output || 'No output.'}</pre>}
        </details>
      )}
    </div>
  );

  // Until its first message is whole, what an agent says is only in the plain log.
  if (log.data && turns.length === 0)
    return <TaskLog label="Log" name={work.log} {...{ jobId, grows }} />;
  return (
    <Loaded from={log}>
      {() => (
        <VirtualList
          label="Transcript"
          className="card transcript"
          count={turns.length}
          height={40}
          measured
          follows={grows}
          row={(index) => turns[index] && row(turns[index], index)}
        />
      )}
    </Loaded>
  );
}

function statusOf({ result }: Turn & { kind: 'tool' }, grows: boolean): string {
  if (result) return result.error ? 'failed' : 'done';
  return grows ? 'running' : 'stopped';
}

function gistOf(input: unknown): string {
  const fields = Object(input) as Record<string, unknown>;
  const gist = [input, ...GIST_FIELDS.map((name) => fields[name]), ...Object.values(fields)].find(
    (value) => typeof value === 'string',
  );
  return gist?.slice(0, 300) ?? '';
}
