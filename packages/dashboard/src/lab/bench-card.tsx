import type { Bench, BenchRun } from '@helix/client';
import { plural } from '@helix/text';
import { type ReactNode, useState } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useNow } from '../data/use-now.ts';
import { clock, dateAndTime, dotted, elapsed } from '../format.ts';
import { ActionButton, ConfirmButton } from '../parts/action-button.tsx';
import { Chips } from '../parts/figures.tsx';
import { ForOperators, useSession } from '../parts/session.tsx';
import { Failure } from '../parts/states.tsx';
import { Status } from '../parts/status.tsx';
import { Link, pathTo, phasePath } from '../router.tsx';

interface BenchCardProps {
  bench: Bench;
  /** The latest run that the bench itself spoiled. */
  lastFault: BenchRun | undefined;
  isChosen: boolean;
  onChanged: () => void;
}

export function BenchCard({ bench, lastFault, isChosen, onChanged }: BenchCardProps): ReactNode {
  const { name, status, holder, reservation, faults } = bench;
  const now = useNow(holder !== null);
  return (
    <section className="card bench" aria-label={`Bench ${name}`} aria-current={isChosen}>
      <div className="heading">
        <Link className="name" to={pathTo('lab', name)}>
          <strong>{name}</strong>
          <small>{dotted(bench.host, faults > 0 && `${plural(faults, 'fault')} in a row`)}</small>
        </Link>
        <Status status={status} />
      </div>
      <Chips of={[...(bench.tools ?? ['any tool']), ...bench.tags.map((tag) => `#${tag}`)]} />
      {holder && (
        <Link className="name" to={phasePath(holder.job_id, holder.phase_id)}>
          <span>
            Held by <strong>{holder.phase_id}</strong> for {elapsed(holder.since, null, now)}
          </span>
          <small>
            {dotted(holder.title, holder.project !== holder.title && holder.project, holder.job_id)}
          </small>
        </Link>
      )}
      {reservation && (
        <p>
          Reserved by <strong>{reservation.by}</strong> until {dateAndTime(reservation.until)}
        </p>
      )}
      <Trouble bench={bench} lastFault={lastFault} />
      <ForOperators>
        {/* A confirmation that names one holder must not act on the next. */}
        <BenchControls key={reservation?.by} bench={bench} onChanged={onChanged} />
      </ForOperators>
    </section>
  );
}

/** What is wrong with a bench, and how to bring it back. */
function Trouble({ bench, lastFault }: Pick<BenchCardProps, 'bench' | 'lastFault'>): ReactNode {
  const { status, quarantine, faults, host } = bench;
  if (status === 'offline') {
    return (
      <div className="note bad advice">
        <p>No worker offers this bench, so phases that need it wait.</p>
        <small>
          Start its worker with <code>helix serve hardware-lab</code> on {host ?? 'its machine'}, or
          with <code>helix lab attach</code>. If the bench is gone for good, forget it.
        </small>
      </div>
    );
  }
  if (quarantine) {
    return (
      <div className="note bad advice">
        <p>{quarantine.reason}</p>
        <small>
          No phase gets it until it passes a check. Put that right, then check it now, or wait for
          the next check at {clock(quarantine.next_check_at)}.
        </small>
      </div>
    );
  }
  return (
    faults > 0 && (
      <div className="note ask advice">
        <p>{lastFault?.message ?? 'Its last run was spoiled by a fault of the bench.'}</p>
        <small>Put that right, then check it now. Another fault puts it into quarantine.</small>
      </div>
    )
  );
}

function BenchControls({
  bench,
  onChanged,
}: Pick<BenchCardProps, 'bench' | 'onChanged'>): ReactNode {
  const { name, status, holder, reservation } = bench;
  const { busy, error, run } = useAction(onChanged);
  const [checked, setChecked] = useState<string | null>(null);
  const session = useSession();
  const isOthers = reservation !== null && reservation.by !== session?.name;
  const confirmed = { busy, onDone: onChanged };
  const check = async (force?: boolean): Promise<void> => {
    setChecked('Checking…');
    const { quarantine } = await client.checkBench(name, { force }).finally(() => setChecked(null));
    setChecked(`It ${quarantine ? 'failed' : 'passed'} the check at ${clock(Date.now())}.`);
  };
  const button = (label: string, act: () => Promise<unknown>): ReactNode => (
    <ActionButton busy={busy} onClick={() => run(act)}>
      {label}
    </ActionButton>
  );
  const whose = reservation && (
    <>
      <strong>{reservation.by}</strong> has reserved it until {dateAndTime(reservation.until)}.
    </>
  );
  const canCheck = status !== 'offline' && holder === null;

  return (
    <div className="foot">
      <Failure error={error} />
      {checked && <small role="status">{checked}</small>}
      <div className="controls">
        {canCheck && !isOthers && button('Check now', () => check())}
        {canCheck && isOthers && (
          <ConfirmButton
            label="Check now"
            question={`Check ${name} while ${reservation.by} has it?`}
            answer="Check it"
            act={() => check(true)}
            {...confirmed}
          >
            <p>{whose} A check tears the bench down, which may spoil what they are doing.</p>
          </ConfirmButton>
        )}
        {!reservation &&
          status !== 'offline' &&
          button('Reserve for 1 h', () => client.reserve(name))}
        {reservation && !isOthers && button('Release', () => client.release(name))}
        {isOthers && (
          <ConfirmButton
            label="Release"
            question={`Take ${name} from ${reservation.by}?`}
            answer="Release it"
            act={() => client.release(name, { force: true })}
            {...confirmed}
          >
            <p>{whose} Once it is released, a job may flash the board at any moment.</p>
          </ConfirmButton>
        )}
        {status === 'offline' && (
          <ConfirmButton
            label="Forget"
            question={`Forget ${name}?`}
            answer="Forget it"
            act={() => client.forget(name)}
            {...confirmed}
          >
            <p>
              Phases stop waiting for it, and fail if no other bench fits. It comes back when a
              worker offers it again.
            </p>
          </ConfirmButton>
        )}
      </div>
    </div>
  );
}
