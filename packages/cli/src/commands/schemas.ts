import { readdirSync } from 'node:fs';
import path from 'node:path';
import { installedPath } from '@helix/project';
import type { Command } from 'commander';
import { locateProject } from '../locate.ts';
import { copySchemas } from '../project/schemas.ts';
import { report, type ReportOptions } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('[project]', 'copy them to its .helix/schemas, which its YAML files point to')
    .action((project: string | undefined, options: ReportOptions) => {
      const folder =
        project === undefined
          ? installedPath('config', 'schemas')
          : copySchemas(locateProject(project));
      const files = readdirSync(folder).map((name) => path.join(folder, name));
      report(options, files, () => files);
    });
}
