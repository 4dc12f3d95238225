import type { Cost, Costs, JobSummary } from '@helix/client';
import { formatDollars } from '@helix/text';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useResource } from '../data/use-resource.ts';
import { price } from '../format.ts';
import { JobsTable } from '../jobs/jobs-page.tsx';
import { Facts, Meter } from '../parts/figures.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Table } from '../parts/table.tsx';
import { Link, phasePath, usePage } from '../router.tsx';

interface Share {
  label: ReactNode;
  cost: Cost;
}

export function SpendPage(): ReactNode {
  usePage('Spend');
  // The sums read every job that has spent something.
  const costs = useResource('costs', () => client.costs(), { everyMs: 15_000 });
  const jobs = useResource('jobs', () => client.jobs({ limit: 100 }), { everyMs: 5000 });
  const budgeted = jobs.data?.filter(({ budget }) => budget) ?? [];
  return (
    <>
      <h1>Spend</h1>
      <Loaded from={costs}>
        {(sums) => (
          <Sums
            costs={sums}
            title="Project"
            shares={sums.projects.map(({ project, cost }) => ({ label: project, cost }))}
          />
        )}
      </Loaded>
      {budgeted.length > 0 && <h2>Recent jobs with a budget</h2>}
      {budgeted.length > 0 && <JobsTable jobs={budgeted} />}
    </>
  );
}

export function JobSpend({ job: { job_id, status } }: { job: JobSummary }): ReactNode {
  const costs = useResource(job_id, () => client.costs({ job: job_id }), {
    everyMs: status === 'running' ? 3000 : undefined,
  });
  const shareOf = ({ phase_id, cost }: Costs['phases'][number]): Share => ({
    label: <Link to={phasePath(job_id, phase_id)}>{phase_id}</Link>,
    cost,
  });
  return (
    <Loaded from={costs}>
      {(sums) => <Sums costs={sums} title="Phase" shares={sums.phases.map(shareOf)} />}
    </Loaded>
  );
}

function Sums(props: { costs: Costs; title: string; shares: Share[] }): ReactNode {
  const { total, attempts, models } = props.costs;
  if (attempts.length === 0) {
    return <Empty title="Nothing has been spent">Commands and gates use no model.</Empty>;
  }
  const sum = (side: 'input_tokens' | 'output_tokens'): string =>
    attempts.reduce((all, entry) => all + entry[side], 0).toLocaleString('en');
  const byModel = models.map(({ model, cost }) => ({ label: model ?? 'not named', cost }));
  return (
    <>
      <Facts
        of={{
          Total: total.usd === null ? 'price unknown' : price(total) || formatDollars(0),
          'Input tokens': sum('input_tokens'),
          'Output tokens': sum('output_tokens'),
          Attempts: attempts.length,
        }}
      />
      <div className="columns">
        <Shares title={props.title} shares={props.shares} total={total} />
        <Shares title="Model" shares={byModel} total={total} />
      </div>
    </>
  );
}

function Shares(props: { title: string; shares: Share[]; total: Cost }): ReactNode {
  const { title, shares, total } = props;
  const shareOf = ({ cost }: Share): number =>
    total.usd ? (cost.usd ?? 0) / total.usd : cost.tokens / total.tokens;
  const priceOf = ({ cost }: Share): string => (cost.usd === null ? 'no price' : price(cost));
  return (
    <Table
      rows={shares.toSorted((a, b) => shareOf(b) - shareOf(a))}
      columns={[
        { title, cell: ({ label }) => label },
        { title: 'Spend', cell: (it) => <Meter share={shareOf(it)}>{priceOf(it)}</Meter> },
        { title: 'Tokens', className: 'number', cell: (it) => it.cost.tokens.toLocaleString('en') },
      ]}
    />
  );
}
