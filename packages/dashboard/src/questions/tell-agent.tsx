import type { LivePhase } from '@helix/client';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useDraft } from '../data/use-draft.ts';
import { ActionButton } from '../parts/action-button.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Failure } from '../parts/states.tsx';

/** A message to the agent of one of these phases. It shows while any of them is at work. */
export function TellAgent({ jobId, phases }: { jobId: string; phases: LivePhase[] }): ReactNode {
  const [text, setText] = useDraft(`tell ${jobId}`);
  const [chosen, setChosen] = useState<string | null>(null);
  const [told, setTold] = useState<string | null>(null);
  const { busy, error, run } = useAction(() => setText(''));
  const working = phases.filter(isListening).map(({ phase_id }) => phase_id);
  // Once typing has begun, the message must not go to another agent that has started meanwhile.
  const phase = chosen ?? working[0];
  if (phase === undefined) return null;
  const choices = [...new Set([...working, phase])];

  const send = (event: SubmitEvent): void => {
    event.preventDefault();
    run(async () => {
      await client.tell(jobId, { text, phase });
      setChosen(null);
      setTold(phase);
    });
  };
  return (
    <ForOperators>
      <form className="controls compose" aria-label="Tell the agent" onSubmit={send}>
        {choices.length > 1 && (
          <select aria-label="Phase" value={phase} onChange={(it) => setChosen(it.target.value)}>
            {choices.map((id) => (
              <option key={id}>{id}</option>
            ))}
          </select>
        )}
        <textarea
          rows={1}
          required
          value={text}
          aria-label="Message to the agent"
          placeholder={`Tell the agent (${phase})`}
          onChange={({ target: { value } }) => {
            setText(value);
            setChosen(value ? phase : null);
            setTold(null);
          }}
        />
        <ActionButton busy={busy}>Tell</ActionButton>
      </form>
      {told && <small role="status">The agent of {told} goes on with your message.</small>}
      <Failure error={error} />
    </ForOperators>
  );
}

function isListening({ has_agent, status, started_at }: LivePhase): boolean {
  return has_agent && started_at !== null && ['pending', 'running', 'checking'].includes(status);
}
