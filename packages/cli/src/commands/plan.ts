import { type Command, Option } from 'commander';
import { type PlanOptions, showPlan } from '../project/preview.ts';
import { resolveProject } from '../project/resolve.ts';
import { offerSelection } from '../project/selection.ts';

export function define(command: Command): void {
  offerSelection(command)
    .addOption(new Option('--format <format>', 'a table or a graph').choices(['text', 'mermaid']))
    .action(async (project: string, options: PlanOptions) =>
      showPlan(...(await resolveProject(project, options))),
    );
}
