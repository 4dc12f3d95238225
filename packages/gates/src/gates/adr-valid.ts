import { listSome } from '@helix/text';
import { type Adr, adrFiles, readAdr } from '../documents/adr.ts';
import { filesNamed, textsOf } from '../file-set.ts';
import { inBackticks, itemized } from '../format.ts';
import { fail, type Gate, pass } from '../gate.ts';
import { isEmpty, statusWord } from '../parsing/data-file.ts';

const KEYS = ['adr_id', 'title', 'status'];
const STATUSES = ['Proposed', 'Accepted', 'Implemented', 'Superseded', 'Rejected'];

/** Each section's names, the one that is taught first. */
const SECTIONS = {
  helix: [
    ['Context', 'Kontext'],
    ['Decision', 'Entscheidung'],
    ['Implementation', 'Implementierung'],
    ['Documentation', 'Dokumentation'],
    ['Acceptance Criteria', 'Akzeptanzkriterien'],
    ['Consequences', 'Konsequenzen'],
  ],
  madr: [['Context and Problem Statement'], ['Decision Outcome'], ['Consequences']],
};

export const adrValid: Gate<'adr_valid'> = {
  describe({ file, format, front_matter: more = [] }) {
    const name = file ?? 'ADR-001-short-title.md';
    const headings = SECTIONS[format].map(([first]) => `\`## ${first}\``).join(', ');
    const keys = more.length > 0 ? ` Its front matter must give ${inBackticks(more)} a value.` : '';
    const opening = `Write a decision record, \`output/${name}\`, with the headings ${headings}.${keys}`;
    if (format === 'madr') return opening;
    return `${opening} Give the acceptance criteria as checkboxes (\`- [ ] …\`). Start the file with front matter that has at least these keys. Its status is one of ${STATUSES.join(', ')}:

    ---
    adr_id: "001"
    title: A short title
    status: Proposed
    ---`;
  },

  async check({ file, format, front_matter: more = [] }, input) {
    // A repository's older records are not this phase's work.
    const files = file ? filesNamed(await input.files(), file) : adrFiles(await input.written());
    if (files.length === 0) {
      const problem = `No file matches ${file ?? 'ADR*.md'}. Write the decision record in output/.`;
      return fail(problem, { errors: [problem] });
    }
    const keys = format === 'helix' ? [...KEYS, ...more] : more;
    const errors: string[] = [];
    for await (const { path, text } of textsOf(files)) {
      const adr = await readAdr(text, path, input.limits);
      if (keys.length > 0) errors.push(...frontMatterErrors(adr, path, keys));
      errors.push(...headingErrors(adr, path, SECTIONS[format]));
      if (format === 'helix' && !adr.hasCheckbox) {
        errors.push(`${path} has no checkbox. List the acceptance criteria as "- [ ] …".`);
      }
    }
    return errors.length === 0
      ? pass(`Valid: ${listSome(files.map(({ path }) => path))}.`, { errors })
      : fail(itemized('The decision record is not valid:', errors), { errors });
  },
};

function frontMatterErrors(adr: Adr, path: string, keys: string[]): string[] {
  const { frontMatter, problems } = adr;
  if (problems.length > 0) return problems;
  if (!frontMatter) {
    return [`${path}:1 has no front matter. Put ${keys.join(', ')} between two lines of "---".`];
  }
  const errors = keys
    .filter((key) => isEmpty(frontMatter[key]))
    .map((key) => `${path}:${adr.lineOf(key)} needs a value for ${key} in its front matter.`);
  const known = STATUSES.some((status) => status.toLowerCase() === statusWord(frontMatter.status));
  if (keys.includes('status') && !known && !isEmpty(frontMatter.status)) {
    errors.push(`${path}:${adr.lineOf('status')} status must be one of ${STATUSES.join(', ')}.`);
  }
  return errors;
}

function headingErrors(adr: Adr, path: string, sections: string[][]): string[] {
  // "Decision: use CAN" is the section; "Decision Drivers" is another one.
  const isOneOf = (names: string[], heading: string): boolean => {
    const [title] = heading.split(/:| [-–—(/&]| (?:and|und) /);
    return names.some((name) => [heading, title].includes(name.toLowerCase()));
  };
  return sections
    .filter((names) => !adr.headings.some((heading) => isOneOf(names, heading)))
    .map((names) => {
      const [name, other] = names;
      const fenced = adr.fencedHeadings.findLast(({ title }) => isOneOf(names, title));
      const where = fenced ? ` The one that it has lies inside ${fenced.cause}` : '';
      return `${path} needs the heading "## ${name}"${other ? ` (${other})` : ''}.${where}`;
    });
}
