import { globMatcher } from '@helix/project';
import { listSome, plural } from '@helix/text';
import { changesBetween } from '../file-set.ts';
import { inBackticks, itemized } from '../format.ts';
import { fail, type Gate, misconfigured, notChecked, pass } from '../gate.ts';
import { roleByName } from '../proof/file-roles.ts';
import { depthHint } from '../unmatched-files.ts';

export const unchanged: Gate<'unchanged'> = {
  describe({ files, except }) {
    const exception = except ? ', apart from tests and their data' : '';
    return `Do not change, remove or add any file that matches ${inBackticks(files)}${exception}.`;
  },

  async check({ files, except }, input) {
    const start = await input.start();
    if (!start) return misconfigured('there is no starting point to compare with. Use --base DIR.');
    const matches = globMatcher(files);
    const roleOf = except && roleByName(start, input.tests);
    const isProtected = (path: string): boolean => matches(path) && roleOf?.(path) !== 'test';
    const all = changesBetween(start, await input.tree());
    const modified = all.modified.filter(isProtected);
    const removed = all.removed.filter(isProtected);
    const added = all.added.filter(isProtected);
    const details = { modified, removed, added };
    const remedies = [
      ...modified.map((path) => `${path} was changed: put it back as it was`),
      ...removed.map((path) => `${path} was removed: restore it`),
      ...added.map((path) => `${path} was added: remove it`),
    ];
    const heading = except ? 'Only tests and their data may change:' : 'Protected files differ:';
    if (remedies.length > 0) return fail(itemized(heading, remedies), details);
    const count = [...start.keys()].filter(isProtected).length;
    const hint = depthHint(files, [...start.keys()]);
    // It may guard files that are yet to come, so this is no failure.
    if (count === 0) return notChecked(`No file matches ${listSome(files)}.${hint}`, details);
    return pass(`No change to ${plural(count, 'protected file')}.${hint}`, details);
  },
};
