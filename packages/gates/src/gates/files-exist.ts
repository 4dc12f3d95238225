import { listSome, plural } from '@helix/text';
import { changesBetween, matching, unmatched } from '../file-set.ts';
import { inBackticks } from '../format.ts';
import type { GateInput } from '../gate-input.ts';
import { fail, type Gate, type GateOutcome, pass } from '../gate.ts';

export const filesExist: Gate<'files_exist'> = {
  describe({ files }, { outputs }) {
    const wanted = files.length > 0 ? files : outputs;
    if (wanted.length === 0) return 'You must write or change at least one file.';
    return `Each of these must match a regular file that is not empty: ${inBackticks(wanted)}.`;
  },

  async check({ files }, input) {
    const wanted = files.length > 0 ? files : input.phase.outputs;
    if (wanted.length === 0) return checkAnyChange(input);
    const missing = unmatched(await input.files(), wanted);
    if (missing.length === 0) return pass(`Found ${listSome(wanted)}.`, { missing });
    const remedy = `Write each as a regular file in ${input.place}.`;
    return fail(`Missing or empty: ${listSome(missing)}. ${remedy}`, { missing });
  },
};

async function checkAnyChange(input: GateInput): Promise<GateOutcome> {
  const written = matching(await input.written(), []);
  if (written.some((file) => file.size > 0))
    return pass(`Wrote ${plural(written.length, 'file')}.`);
  const start = await input.start();
  const { removed, modified } = changesBetween(start ?? new Map(), await input.tree());
  if (removed.length + modified.length > 0) {
    return pass(`Removed or emptied ${listSome([...removed, ...modified])}.`);
  }
  return fail(
    `The phase wrote no file with content and changed none. Put the result in ${input.place}.`,
  );
}
