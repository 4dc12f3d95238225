import { describeFailure, firstFailure } from '@helix/project';
import { readEvidence } from '../evidence.ts';
import { fail, type Gate, pass } from '../gate.ts';

export const pocWorking: Gate<'poc_working'> = {
  describe(_options, { demo }) {
    const what = demo
      ? `this command:\n\n${demo.trim().replace(/^/gm, '    ')}\n\n`
      : '`output/demo.sh`, which you write (or, on a bench, `output/steps.yaml`). ';
    return (
      `When you are done, HELIX itself runs ${what}It starts in a fresh copy of your working ` +
      'folder, with only `input/` and `output/`. It must exit 0, and only if the approach works.'
    );
  },

  async check(_options, input) {
    const evidence = await readEvidence(input);
    if ('kind' in evidence) return evidence;
    const { source, bench, succeeded, logTail } = evidence;
    const details = { source, bench };
    if (succeeded) return pass(`HELIX ran ${source}, and it succeeded.`, details);
    const message = firstFailure(evidence)?.message ?? `${source} did not run to its end.`;
    return { ...fail(describeFailure(evidence, message), details), logTail };
  },
};
