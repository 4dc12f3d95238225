import { existsSync } from 'node:fs';
import path from 'node:path';
import type { PlanPreview } from '@helix/client';
import { formatProblem } from '@helix/project';
import { handOver, openSession, readSettings } from '../session.ts';
import { report, warn, type ReportOptions } from '../terminal/output.ts';
import { checkProject } from './check.ts';
import { planAsMermaid, planAsText } from './plan-text.ts';
import { localRequest, uploadQuery, type Selection } from './selection.ts';

export interface PlanOptions extends Selection, ReportOptions {
  format?: 'text' | 'mermaid';
}

export async function showPlan(folder: string, options: PlanOptions): Promise<void> {
  const preview = await previewProject(folder, { ...options, resume: true });
  warn(...preview.warnings);
  report(options, preview, () =>
    (options.format === 'mermaid' ? planAsMermaid : planAsText)(preview),
  );
}

async function previewProject(folder: string, selection: Selection): Promise<PlanPreview> {
  const settings = await readSettings();
  if (settings.url !== null) {
    const { packProject } = await import('./archive.ts');
    const { client } = await openSession(settings);
    const query = uploadQuery(folder, selection);
    return client.planArchive(await packProject(folder, settings.limits), query);
  }
  const { plan, warnings } = await checkProject(folder, settings, {
    ...selection,
    param: selection.param ?? {},
  });
  // Only the services know what can be reused, and only a project that has run has anything.
  if (['status.yaml', '.helix/manifest.json'].some((name) => existsSync(path.join(folder, name)))) {
    const session = await openSession(settings);
    return session.client.plan({ ...localRequest(folder, selection), env: handOver(session) });
  }
  const { planPreview } = await import('@helix/api/preview');
  return planPreview({ plan, warnings: warnings.map(formatProblem) }, null);
}
