import { useEffect, useMemo, useState } from 'react';
import { asError, client, isFinal } from './api.ts';
import { LineBuffer } from './line-buffer.ts';
import { repeat } from './repeat.ts';
import type { Resource } from './use-resource.ts';

const POLL_MS = 600;

/** The lines of one of a task's logs. While it `grows`, only its new bytes are fetched. */
export function useTaskLog(jobId: string, name: string, grows: boolean): Resource<string[]> {
  const buffer = useMemo(() => new LineBuffer(), [jobId, name]);
  const [state, setState] = useState<Resource<string[]> & { buffer?: LineBuffer }>({});

  useEffect(() => {
    let shownBytes = -1;
    return repeat(async (signal) => {
      try {
        for await (const chunk of await client.taskLog(jobId, name, buffer.bytes)) {
          // The reading that replaces this one starts at the same offset.
          if (signal.aborted) break;
          buffer.add(chunk);
        }
        if (signal.aborted) return null;
        if (buffer.bytes !== shownBytes) setState({ buffer, data: buffer.lines() });
        shownBytes = buffer.bytes;
        return grows ? POLL_MS : null;
      } catch (error) {
        if (signal.aborted) return null;
        setState((old) => ({ ...(old.buffer === buffer && old), buffer, error: asError(error) }));
        return isFinal(error) ? null : POLL_MS;
      }
    });
  }, [jobId, name, grows, buffer]);

  return state.buffer === buffer ? state : {};
}
