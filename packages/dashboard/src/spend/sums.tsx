// The sums of a ledger as figures and tables, and a job's own page of them.
import type { Cost, Costs, JobSummary } from '@helix/client';
import { formatCost, formatDollars } from '@helix/text';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useResource } from '../data/use-resource.ts';
import { price } from '../format.ts';
import { Facts, Meter } from '../parts/figures.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Table } from '../parts/table.tsx';
import { Link, phasePath } from '../router.tsx';

interface Share {
  label: ReactNode;
  cost: Cost;
}

export function JobSpend({ job }: { job: JobSummary }): ReactNode {
  const { job_id, status } = job;
  const costs = useResource(job_id, () => client.costs({ job: job_id }), {
    version: status,
    everyMs: status === 'running' ? 3000 : undefined,
  });
  const carried = formatCost(job.carried_cost);
  const byPhase = ({ phases }: Costs): Share[] =>
    phases.map(({ phase_id, cost }) => ({
      label: <Link to={phasePath(job_id, phase_id)}>{phase_id}</Link>,
      cost,
    }));
  return (
    <>
      {carried && (
        <p className="note idle">
          The earlier jobs that this one resumes spent {carried}. That counts against the budget,
          and is not in the sums below.
        </p>
      )}
      <Loaded from={costs}>
        {(sums) =>
          sums.attempts.length === 0 ? (
            <NothingSpent />
          ) : (
            <>
              <Totals costs={sums} />
              <div className="columns">
                <Shares title="Phase" shares={byPhase(sums)} total={sums.total} />
                <Shares title="Model" shares={byModel(sums)} total={sums.total} />
              </div>
            </>
          )
        }
      </Loaded>
    </>
  );
}

export function NothingSpent(): ReactNode {
  return <Empty title="Nothing was spent">Commands and gates use no model.</Empty>;
}

export function Totals({ costs: { total, attempts } }: { costs: Costs }): ReactNode {
  const sum = (side: 'input_tokens' | 'output_tokens'): string =>
    attempts.reduce((all, entry) => all + entry[side], 0).toLocaleString('en');
  // The ledger has an entry for each model and each task of an attempt.
  const distinct = new Set(attempts.map((it) => `${it.job_id} ${it.attempt} ${it.phase_id}`));
  return (
    <Facts
      of={{
        Total: total.usd === null ? 'price unknown' : price(total) || formatDollars(0),
        'Input tokens': sum('input_tokens'),
        'Output tokens': sum('output_tokens'),
        Attempts: distinct.size,
      }}
    />
  );
}

export function byModel({ models }: Costs): Share[] {
  return models.map(({ model, cost }) => ({ label: model ?? 'not named', cost }));
}

interface SharesProps {
  title: string;
  shares: Share[];
  total: Cost;
  /** By default the largest comes first. */
  keepsOrder?: boolean;
}

export function Shares({ title, shares, total, keepsOrder }: SharesProps): ReactNode {
  const shareOf = ({ cost }: Share): number =>
    total.usd ? (cost.usd ?? 0) / total.usd : cost.tokens / total.tokens;
  const priceOf = ({ cost }: Share): string => (cost.usd === null ? 'no price' : price(cost));
  return (
    <Table
      label={`Spend by ${title.toLowerCase()}`}
      isNarrow
      rows={keepsOrder ? shares : shares.toSorted((a, b) => shareOf(b) - shareOf(a))}
      columns={[
        { title, cell: ({ label }) => label },
        { title: 'Spend', cell: (it) => <Meter share={shareOf(it)}>{priceOf(it)}</Meter> },
        { title: 'Tokens', className: 'number', cell: (it) => it.cost.tokens.toLocaleString('en') },
      ]}
    />
  );
}
