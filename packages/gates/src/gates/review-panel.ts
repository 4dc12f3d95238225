import * as z from 'zod';
import { itemized } from '../format.ts';
import { fail, failUpstream, type Gate, pass } from '../gate.ts';
import { REVIEW_FILE } from '../panel/review.ts';
import { readNamedData } from '../parsing/data-file.ts';

const REMEDY = 'A phase with reviewers writes it.';

const REVIEW = z.object({
  verdict: z.enum(['fail', 'inconclusive', 'warn', 'pass']),
  change_type: z.string(),
  notes: z.array(z.string()),
  feedback: z.array(z.string()),
  reviewers: z.array(z.object({ name: z.string(), verdict: z.string(), findings: z.string() })),
});

export const reviewPanel: Gate<'review_panel'> = {
  describe: () => 'Every reviewer of the panel must give a clear verdict, and none a failing one.',

  async check(_options, input) {
    const file = await readNamedData(await input.written(), REVIEW_FILE, input, REMEDY);
    if (file.kind === 'failed') return file;
    const { data: review } = REVIEW.safeParse(file.value);
    if (!review) return fail(`${file.path} is not a panel's review. ${REMEDY}`);

    const { verdict, change_type, notes, feedback } = review;
    const reviewers = review.reviewers.map((it) =>
      it.verdict === 'pass' ? { name: it.name, verdict: it.verdict } : it,
    );
    const details = { verdict, change_type, notes, feedback, reviewers };
    const told = (heading: string): string => itemized(heading, [...feedback, ...notes]);
    switch (verdict) {
      case 'pass':
        return pass(`The panel passes this ${change_type} change.`, details);
      case 'warn':
        return pass(told(`The panel passes this ${change_type} change, with warnings:`), details);
      case 'fail':
        return failUpstream(told('The panel asks for changes:'), details);
      case 'inconclusive':
        // That is no fault of the earlier work, and each reviewer has had its second try.
        return { ...fail(told('The panel is inconclusive:'), details), blame: 'final' };
    }
  },
};
