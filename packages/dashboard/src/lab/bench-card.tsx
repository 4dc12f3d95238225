import type { Bench } from '@helix/client';
import { plural } from '@helix/text';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useNow } from '../data/use-now.ts';
import { clock, dotted, elapsed } from '../format.ts';
import { Chips } from '../parts/figures.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Failure } from '../parts/states.tsx';
import { Status } from '../parts/status.tsx';
import { Link, pathTo, phasePath } from '../router.tsx';

interface BenchCardProps {
  bench: Bench;
  isChosen: boolean;
  onChanged: () => void;
}

export function BenchCard({ bench, isChosen, onChanged }: BenchCardProps): ReactNode {
  const { name, status, holder, reservation, quarantine, faults } = bench;
  const now = useNow(holder !== null);
  const { busy, error, run } = useAction(onChanged);
  const reserveOrRelease = (): void =>
    run(() => (reservation ? client.release(name) : client.reserve(name)));
  const health = faults > 0 ? `${plural(faults, 'fault')} in a row` : 'no faults';

  return (
    <section className="card bench" aria-label={`Bench ${name}`} aria-current={isChosen}>
      <div className="heading">
        <h3>
          <Link to={pathTo('lab', name)}>{name}</Link>
        </h3>
        <Status status={status} />
      </div>
      <Chips of={[...(bench.tools ?? ['any tool']), ...bench.tags.map((tag) => `#${tag}`)]} />
      {holder && (
        <p>
          Held by <Link to={phasePath(holder.job_id, holder.phase_id)}>{holder.phase_id}</Link> for{' '}
          {elapsed(holder.since, null, now)}
        </p>
      )}
      {reservation && (
        <p>
          Reserved by {reservation.by} until {clock(reservation.until)}
        </p>
      )}
      {quarantine && (
        <p className="note bad">
          {quarantine.reason} Next check at {clock(quarantine.next_check_at)}.
        </p>
      )}
      <Failure error={error} />
      <div className="heading foot">
        <small>{dotted(bench.host, health)}</small>
        <ForOperators>
          <button disabled={busy || status === 'offline'} onClick={reserveOrRelease}>
            {reservation ? 'Release' : 'Reserve for 1 h'}
          </button>
        </ForOperators>
      </div>
    </section>
  );
}
