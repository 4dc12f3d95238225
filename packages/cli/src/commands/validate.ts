import { formatProblem } from '@helix/project';
import { plural } from '@helix/text';
import type { Command } from 'commander';
import { locateProject } from '../locate.ts';
import { checkProject } from '../project/check.ts';
import { readSettings } from '../session.ts';
import { report, type ReportOptions } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('<project>', 'a folder, or a name under projects/')
    .option('--repo <path>', "with this git repository's .helix.yaml")
    .action(async (project: string, options: ReportOptions & { repo?: string }) => {
      const { plan, warnings } = await checkProject(locateProject(project), await readSettings(), {
        repo: options.repo,
      });
      const phases = plan.phases.filter(({ id }) => !id.startsWith('.')).length;
      const caveat = warnings.length > 0 ? `, ${plural(warnings.length, 'warning')}` : '';
      report(options, { valid: true, project: plan.name, phases, problems: warnings }, () => [
        ...warnings.map(formatProblem),
        `${plan.name} is valid: ${plural(phases, 'phase')}${caveat}.`,
      ]);
    });
}
