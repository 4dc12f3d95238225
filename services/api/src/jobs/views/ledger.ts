// What was spent. A task counts for the day on which it began.
import { LRUCache } from 'lru-cache';
import type * as http from '@helix/client';
import { addSpend, type Spend, spendOf } from '@helix/engine';
import type { JobDigest, JobPage } from '@helix/store';
import { calendarOf } from '@helix/text';
import { groupBy } from '../graph.ts';
import { costOf, isoTime, NO_SPEND } from './format.ts';

/** What one project spent on one model in one day. */
interface Subtotal {
  day: string;
  project: string;
  model: string | null;
  spend: Spend;
}

/** One model's part of one task. */
interface Line extends Subtotal {
  entry: http.LedgerEntry;
  title: string;
}

const MAX_SUBTOTALS = 100_000;

/** By time zone and page. With these, the sums over all time need not read every job again. */
const subtotalsOfPages = new LRUCache<string, Subtotal[]>({
  maxSize: MAX_SUBTOTALS,
  sizeCalculation: (subtotals) => subtotals.length + 1,
});

export async function sumLedger(pages: JobPage[], query: http.CostsQuery): Promise<http.Costs> {
  const { since, until, project, limit = Infinity, time_zone = 'UTC' } = query;
  const dayOf = calendarOf(time_zone);
  const isWanted = (it: Subtotal): boolean =>
    it.day >= (since ?? it.day) &&
    it.day <= (until ?? it.day) &&
    it.project === (project ?? it.project);

  const sums: Subtotal[][] = [];
  const jobs: Line[][] = [];
  for (const page of pages) {
    const key = page.version && `${time_zone} ${page.version}`;
    let subtotals = key ? subtotalsOfPages.get(key) : undefined;
    if (!subtotals || (jobs.length < limit && subtotals.some(isWanted))) {
      const byJob = (await page.read()).map((digest) => linesOf(digest, dayOf));
      subtotals = groupSums(byJob.flat(), ({ day, project, model }) => ({ day, project, model }));
      if (key) subtotalsOfPages.set(key, subtotals);
      for (const lines of byJob.map((all) => all.filter(isWanted))) {
        if (lines.length > 0 && jobs.length < limit) jobs.push(lines);
      }
    }
    sums.push(subtotals.filter(isWanted));
  }

  const [lines, subtotals] = [jobs.flat(), sums.flat()];
  return {
    total: costOf(sumOf(subtotals)),
    attempts: lines.map(({ entry }) => entry),
    phases: costsBy(lines, ({ entry: { job_id, phase_id } }) => ({ job_id, phase_id })),
    models: costsBy(subtotals, ({ model }) => ({ model })),
    days: costsBy(subtotals, ({ day }) => ({ day })).sort((a, b) => a.day.localeCompare(b.day)),
    jobs: costsBy(lines, ({ entry: { job_id }, project, title }) => ({ job_id, project, title })),
    projects: costsBy(subtotals, ({ project }) => ({ project })),
  };
}

function linesOf({ job, paid }: JobDigest, dayOf: (time: number) => string): Line[] {
  const { id, project, title = project } = job;
  return paid.flatMap(({ usage, phase, attempt, agent, startedAt, ending }) =>
    (usage.models ?? [usage]).map((part) => {
      const spend = spendOf({ ...part, atLeast: usage.atLeast });
      const entry: http.LedgerEntry = {
        job_id: id,
        project,
        phase_id: phase,
        attempt,
        agent,
        model: part.model,
        started_at: isoTime(startedAt),
        ending,
        input_tokens: part.inputTokens,
        output_tokens: part.outputTokens,
        cost: costOf(spend),
      };
      return { day: dayOf(startedAt), project, model: part.model, spend, entry, title };
    }),
  );
}

function sumOf(items: Subtotal[]): Spend {
  return items.reduce((sum, { spend }) => addSpend(sum, spend), NO_SPEND);
}

function groupSums<Item extends Subtotal, Key>(
  items: Item[],
  keyOf: (item: Item) => Key,
): (Key & { spend: Spend })[] {
  const groups = groupBy(items, (item) => JSON.stringify(keyOf(item)));
  return [...groups.values()].map((group) => ({ ...keyOf(group[0]), spend: sumOf(group) }));
}

function costsBy<Item extends Subtotal, Key>(
  items: Item[],
  keyOf: (item: Item) => Key,
): (Key & { cost: http.Cost })[] {
  return groupSums(items, (item) => ({ key: keyOf(item) })).map(({ key, spend }) => ({
    ...key,
    cost: costOf(spend),
  }));
}
