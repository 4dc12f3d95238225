import { globMatcher } from '@helix/project';
import { changesBetween } from '../file-set.ts';
import { fail, misconfigured, notChecked, pass, type Gate } from '../gate.ts';
import { depthHint } from '../unmatched-files.ts';
import { counted, inBackticks, itemized, listed } from '../wording.ts';

export const unchanged: Gate<'unchanged'> = {
  describe({ files }) {
    return `Do not change, remove or add any file that matches ${inBackticks(files)}.`;
  },

  async check({ files }, submission) {
    const start = await submission.start();
    if (!start) return misconfigured('there is no starting point to compare with. Use --base DIR.');
    const isProtected = globMatcher(files);
    const all = changesBetween(start, await submission.tree());
    const modified = all.modified.filter(isProtected);
    const removed = all.removed.filter(isProtected);
    const added = all.added.filter(isProtected);
    const details = { modified, removed, added };
    const remedies = [
      ...modified.map((path) => `${path} was changed: put it back as it was`),
      ...removed.map((path) => `${path} was removed: restore it`),
      ...added.map((path) => `${path} was added: remove it`),
    ];
    if (remedies.length > 0) return fail(itemized('Protected files differ:', remedies), details);
    const count = [...start.keys()].filter(isProtected).length;
    const hint = depthHint(files, [...start.keys()]);
    // It may guard files that are yet to come, so this is no failure.
    if (count === 0) return notChecked(`No file matches ${listed(files)}.${hint}`, details);
    return pass(`No change to ${counted(count, 'protected file')}.${hint}`, details);
  },
};
