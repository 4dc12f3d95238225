import { listSome, plural } from '@helix/text';
import { fail, type Gate, pass } from '../gate.ts';
import { filesPlannedAs, plannedFiles } from '../parsing/planned-files.ts';

export const filesCreated: Gate<'files_created'> = {
  describe() {
    return (
      'Every file that the `spec.yaml` you were given lists under ' +
      '`implementation.files_to_create` must exist at exactly that path. With no spec, the list is ' +
      "`files.create` and `files.docs` of the ADR's front matter. A spec of your own is not read."
    );
  },

  async check(_options, input) {
    const planned = await plannedFiles(input);
    const nothing = { missing: [], created: [] };
    if (planned?.kind === 'failed') return { ...planned, details: nothing };
    if (!planned || planned.paths.length === 0) {
      const error = planned
        ? `${planned.source} lists no files`
        : 'Neither an earlier phase nor the project has a spec.yaml, or an ADR that lists files';
      return fail(`${error}. List them under implementation.files_to_create there.`, nothing);
    }
    const tree = await input.tree();
    const created = planned.paths.filter((path) => filesPlannedAs(tree, path).length > 0);
    const missing = planned.paths.filter((path) => !created.includes(path));
    const details = { missing, created };
    const hasFolder = missing.some((path) => path.endsWith('/'));
    const hint = hasFolder ? ' A folder is kept only if it has a file, such as .gitkeep.' : '';
    return missing.length === 0
      ? pass(`Found the ${plural(created.length, 'file')} that ${planned.source} lists.`, details)
      : fail(`Create ${listSome(missing)}, which ${planned.source} lists.${hint}`, details);
  },
};
