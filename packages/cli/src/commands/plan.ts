import { type Command, Option } from 'commander';
import { locateProject } from '../locate.ts';
import { type PlanOptions, showPlan } from '../project/preview.ts';
import { offerSelection } from '../project/selection.ts';

export function define(command: Command): void {
  offerSelection(command)
    .addOption(new Option('--format <format>', 'a table or a graph').choices(['text', 'mermaid']))
    .action((project: string, options: PlanOptions) => showPlan(locateProject(project), options));
}
