// The keys of `project.yaml` that are about sub-projects.
import { list, mapping, words } from '../../schema/collections.ts';
import { phaseId, text, word } from '../../schema/scalars.ts';

const subProject = mapping(
  { id: phaseId, name: text.optional(), description: text.optional() },
  { short: 'id' },
);

export const SUB_PROJECT_KEYS = {
  sub_projects: list(subProject),
  parent: word,
  inherit_context: words,
};
