import type { Command } from 'commander';
import { EXIT, exitsWith } from '../exit.ts';
import { resolveProject } from '../project/resolve.ts';
import { offerSelection } from '../project/selection.ts';
import { followOrDetach, type RunOptions, submitProject } from '../project/submit.ts';

export function define(command: Command): void {
  offerSelection(command)
    .option('--background', 'return as soon as the job is made (also -bg)')
    .option('--dry-run', 'run nothing, and show what `plan` shows')
    .action(
      exitsWith(async (project: string, given: RunOptions & { dryRun?: boolean }) => {
        const [folder, options] = await resolveProject(project, given);
        if (!options.dryRun)
          return followOrDetach(await submitProject(folder, options), folder, options);
        const { showPlan } = await import('../project/preview.ts');
        await showPlan(folder, options);
        return EXIT.done;
      }),
    );
}
