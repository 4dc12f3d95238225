import path from 'node:path';
import { listSome, plural } from '@helix/text';
import { type Command, Option } from 'commander';
import { displayPath } from '../locate.ts';
import { unpack } from '../project/unpack.ts';
import { openSession } from '../session.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';

interface PullOptions extends ReportOptions {
  to?: string;
  phase?: string;
  tree?: string;
}

export function define(command: Command): void {
  const tree = new Option('--tree <folder>', 'download the final tree there, not the outputs');
  command
    .argument('<job>')
    .option('--to <folder>', 'where phases/<id>/output/ goes (default: the current folder)')
    .option('-p, --phase <id>', "only this phase's files, straight into that folder")
    .addOption(tree.conflicts(['to', 'phase']))
    .action(async (jobId: string, options: PullOptions) => {
      const { client } = await openSession();
      const folder = path.resolve(options.tree ?? options.to ?? '.');
      const archive =
        options.tree === undefined ? client.outputs(jobId, options.phase) : client.tree(jobId);
      const { files, replaced } = await unpack(await archive, folder);
      const overlaps = options.tree === undefined ? undefined : await client.overlaps(jobId);
      for (const { path: file, kept, covered } of overlaps ?? []) {
        warn(`${file} is the one that ${kept} wrote, and not that of ${listSome(covered)}.`);
      }
      if (overlaps?.length) warn(`\`helix pull ${jobId} -p PHASE\` gets one phase's own files.`);
      const where = folder === process.cwd() ? 'this folder' : displayPath(folder);
      report(options, { folder, files, replaced, overlaps }, () => [
        `Downloaded ${plural(files.length, 'file')} to ${where}.`,
        ...(replaced === null ? [] : [`What was in their way is in ${displayPath(replaced)}.`]),
      ]);
    });
}
