import { matching, textOf } from '../file-set.ts';
import { fail, type Gate, pass } from '../gate.ts';
import { readAnswer } from '../panel/answer.ts';
import { ANSWER_FILE } from '../question-phase.ts';

const FORMAT =
  'End your answer with a line of `VERDICT:` and one of the three words, and then a line of ' +
  '`MESSAGE:` and your reason, both outside any quote or code block.';

/** HELIX's own, for one reviewer of a panel. Any clear verdict passes it. */
export const reviewerVerdict: Gate<'reviewer_verdict'> = {
  describe: () => FORMAT,

  async check(_options, input) {
    const [file] = matching(await input.written(), [ANSWER_FILE]);
    const answer = readAnswer(file ? await textOf(file) : '');
    if (answer.kind === 'inconclusive') return fail(`${answer.reason} ${FORMAT}`);
    return pass(`${answer.word}: ${answer.message}`, { verdict: answer.word });
  },
};
