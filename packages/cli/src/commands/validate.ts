import { type Param, valueText } from '@helix/model';
import { formatProblem } from '@helix/project';
import { plural } from '@helix/text';
import type { Command } from 'commander';
import { checkProject } from '../project/check.ts';
import { resolveProject } from '../project/resolve.ts';
import { readSettings } from '../session.ts';
import { report, type ReportOptions } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('<project>', 'a folder, a name under projects/, or a shipped project')
    .option('--repo <path>', "with this git repository's .helix.yaml")
    .action(async (project: string, options: ReportOptions & { repo?: string }) => {
      const [folder, { repo }] = await resolveProject(project, options);
      const { plan, warnings } = await checkProject(folder, await readSettings(), { repo });
      const phases = plan.phases.filter(({ id }) => !id.startsWith('.')).length;
      const caveat = warnings.length > 0 ? `, ${plural(warnings.length, 'warning')}` : '';
      report(
        options,
        { valid: true, project: plan.name, phases, params: plan.params, problems: warnings },
        () => [
          ...warnings.map(formatProblem),
          `${plan.name} is valid: ${plural(phases, 'phase')}${caveat}.`,
          ...(plan.params ?? []).map(describeParam),
        ],
      );
    });
}

function describeParam({ name, type, choices, description, default: usual }: Param): string {
  const need = usual === undefined ? 'required' : `default: ${valueText(usual) || 'none'}`;
  return `  --param ${name}=${choices?.join('|') ?? type.toUpperCase()} (${need}) ${description}`.trimEnd();
}
