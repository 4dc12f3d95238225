import { listSome } from '@helix/text';
import { matching, type SubmittedFile, textOf } from '../file-set.ts';
import { fail, type Gate, pass } from '../gate.ts';
import { filesPlannedAs, plannedFiles } from '../parsing/planned-files.ts';

const MARKDOWN = /\.md$/i;

export const docsComplete: Gate<'docs_complete'> = {
  describe() {
    return (
      'Every `.md` file that the spec you were given lists must exist at that path and not be ' +
      'empty. If it lists none, write at least one `.md` file.'
    );
  },

  async check(_options, input) {
    const planned = await plannedFiles(input);
    if (planned?.kind === 'failed') return planned;
    const wanted = planned?.paths.filter((path) => MARKDOWN.test(path)) ?? [];
    const created: string[] = [];

    if (!planned || wanted.length === 0) {
      for (const file of matching(await input.written(), [])) {
        if (MARKDOWN.test(file.path) && (await anyHasText([file]))) created.push(file.path);
      }
      const details = { missing: [], created };
      return created.length > 0
        ? pass(`Wrote ${listSome(created)}.`, details)
        : fail(`The phase wrote no documentation. Write a .md file in ${input.place}.`, details);
    }

    const tree = await input.tree();
    const missing: string[] = [];
    for (const path of wanted) {
      ((await anyHasText(filesPlannedAs(tree, path))) ? created : missing).push(path);
    }
    return missing.length === 0
      ? pass(`Found ${listSome(created)}.`, { missing, created })
      : fail(`Write ${listSome(missing)}, which ${planned.source} lists.`, { missing, created });
  },
};

async function anyHasText(files: SubmittedFile[]): Promise<boolean> {
  for (const file of files) if ((await textOf(file)).trim() !== '') return true;
  return false;
}
