import { isMapping, type Mapping } from '@helix/project';
import { truncate } from '@helix/text';
import { itemized } from '../format.ts';
import { fail, failUpstream, type Gate, pass } from '../gate.ts';
import { isEmpty, readNamedData, statusWord } from '../parsing/data-file.ts';

const FORMAT = '{"status": "approved"} or {"status": "changes_requested", "feedback": ["…"]}';
const REFUSAL =
  /change|reject|^(?:not|un|dis)[ _-]?approved|fail|needs?[ _-](?!review)|revis|denied|declined|block/;

export const reviewApproved: Gate<'review_approved'> = {
  describe({ file }) {
    return (
      `Write your verdict to \`output/${file}\` as ${FORMAT}. Approve only what you would merge. ` +
      'Asking for changes is a valid result: name the file and the change in each item of feedback.'
    );
  },

  async check({ file }, input) {
    const remedy = `Write ${FORMAT}.`;
    // An approval that was in the repository already is about other work.
    const review = await readNamedData(await input.written(), file, input, remedy);
    if (review.kind === 'failed') return { ...review, details: { feedback: [] } };
    const fields = isMapping(review.value) ? review.value : {};
    const feedback = [fields.feedback, fields.issues, fields.comments].find((it) => !isEmpty(it));
    const details = { feedback: feedback ?? [] };

    switch (verdictOf(fields)) {
      case 'yes':
        return pass('The review approves.', details);
      case 'no': {
        const items = [details.feedback].flat().map(asText);
        const heading = `The review asks for changes${items.length > 0 ? ':' : ', and names none.'}`;
        return failUpstream(itemized(heading, items), details);
      }
      case 'unclear':
        return fail(`${review.placeOf(['status'])} has no clear verdict. ${remedy}`, details);
    }
  },
};

/** Each field that is there has a say, and they must agree. */
function verdictOf({ status, approved }: Mapping): 'yes' | 'no' | 'unclear' {
  const word = statusWord(status);
  const flag = typeof approved === 'boolean' ? String(approved) : statusWord(approved);
  if (word === 'approved' || approved === true) {
    const agree =
      (isEmpty(status) || word === 'approved') && (isEmpty(approved) || flag === 'true');
    return agree ? 'yes' : 'unclear';
  }
  return approved === false || REFUSAL.test(word ?? '') ? 'no' : 'unclear';
}

function asText(item: unknown): string {
  return truncate(typeof item === 'string' ? item : JSON.stringify(item), 500);
}
