import { itemized } from '../format.ts';
import { fail, type Gate, pass } from '../gate.ts';
import { isEmpty, readNamedData, valueAt } from '../parsing/data-file.ts';

const FIELDS = [
  'meta.domain',
  'request.original',
  'implementation.files_to_create',
  'implementation.acceptance_criteria',
];

export const specComplete: Gate<'spec_complete'> = {
  describe({ file }) {
    return `Write \`output/${file}\` with all of these fields, none of them empty:

    meta:
      domain: the field of the work
    request:
      original: the request, word for word
    implementation:
      files_to_create:
        - path: each file that later phases must write, from the root of the code
      acceptance_criteria:
        - each statement that can be checked when the work is done`;
  },

  async check({ file }, input) {
    const remedy = `Write it with ${FIELDS.join(', ')}.`;
    const spec = await readNamedData(await input.files(), file, input, remedy);
    if (spec.kind === 'failed') return { ...spec, details: { missing_fields: FIELDS } };
    const missing = FIELDS.filter((field) => isEmpty(valueAt(spec.value, field.split('.'))));
    if (missing.length === 0) return pass(`${spec.path} is complete.`, { missing_fields: [] });
    const places = missing.map((field) => `${spec.placeOf(field.split('.'))} ${field}`);
    return fail(itemized('Fill in these fields, which are missing or empty:', places), {
      missing_fields: missing,
    });
  },
};
