// What was spent. A task counts for the day on which it began.
import type * as http from '@helix/client';
import { addSpend, type Spend, spendOf } from '@helix/engine';
import type { Notes } from '@helix/files';
import { digest } from '@helix/model';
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

/** By a page's version. With these, the sums over all time need not read every job again. */
type KnownSubtotals = Record<string, Subtotal[] | undefined>;

/** `notes` keeps the pages' subtotals for the next call. Give it only with all pages. */
export async function sumLedger(
  pages: JobPage[],
  query: http.CostsQuery,
  notes?: Notes,
): Promise<http.Costs> {
  const { since, until, project, limit = Infinity, time_zone = 'UTC' } = query;
  const dayOf = calendarOf(time_zone);
  const isWanted = (it: Subtotal): boolean =>
    it.day >= (since ?? it.day) &&
    it.day <= (until ?? it.day) &&
    it.project === (project ?? it.project);

  const noteName = `spend-${digest(time_zone)}`;
  const known = JSON.parse((await notes?.read(noteName)) ?? '{}') as KnownSubtotals;
  const current: KnownSubtotals = {};
  const sums: Subtotal[][] = [];
  const jobs: Line[][] = [];
  for (const page of pages) {
    let subtotals = page.version ? known[page.version] : undefined;
    if (!subtotals || (jobs.length < limit && subtotals.some(isWanted))) {
      const byJob = (await page.read()).map((job) => linesOf(job, dayOf));
      subtotals = groupSums(byJob.flat(), ({ day, project, model }) => ({ day, project, model }));
      for (const lines of byJob.map((all) => all.filter(isWanted))) {
        if (lines.length > 0 && jobs.length < limit) jobs.push(lines);
      }
    }
    if (page.version) current[page.version] = subtotals;
    sums.push(subtotals.filter(isWanted));
  }
  if (Object.keys(current).some((version) => !known[version])) {
    // The answer is right without it, also on a full disk.
    await notes?.write(noteName, JSON.stringify(current)).catch(() => undefined);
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
      const spend = spendOf({ ...usage, ...part, models: [part] });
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
