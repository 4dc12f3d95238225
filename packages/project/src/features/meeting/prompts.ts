import type { AgentWork, GateSpec } from '@helix/model';

export const ANALYSIS_FILE = 'analysis.json';

const LISTS = ['findings', 'requirements', 'constraints', 'recommendations', 'open_questions'];
const list = { type: 'array', items: { type: ['string', 'object'], pattern: '\\S' } };

export const ANALYSIS_GATE: GateSpec = {
  name: 'analysis_valid',
  type: 'json_schema',
  options: {
    file: ANALYSIS_FILE,
    schema: {
      type: 'object',
      required: LISTS,
      properties: Object.fromEntries(LISTS.map((name) => [name, list])),
    },
  },
};

const EXPERT_TASK = `Analyse the request from the view of your field. Other experts do the same for \
theirs, and a consultant then decides. Read the inputs and the existing code, and change nothing.

Write only \`output/${ANALYSIS_FILE}\`, with these lists of sentences. A list may be empty.

- \`findings\`: what is the case, and where you saw it.
- \`requirements\`: what the result must do, in a form that a test can check.
- \`constraints\`: what limits the choice of a solution.
- \`recommendations\`: what you would do, and why.
- \`open_questions\`: what only the requester can answer.`;

const SYNTHESIS = `Experts may have analysed the request for you: each one's view is in \
\`input/<domain>-expert/${ANALYSIS_FILE}\`. Build your decision on them. In the ADR, name each \
conflict between them and how you settled it, and list the questions that stay open.`;

const ALONE = `No expert takes part, so you work alone. In the ADR, list the questions that stay \
open.`;

const DOMAINS = `Besides the keys that a gate demands, the ADR's front matter must have`;

const PROPOSAL = `Write the phases that would carry the decision out to \`output/phases.yaml\`, as \
the helix skill describes.`;

export function expertTask({ instructions, request }: AgentWork): string {
  // A consultant with no request has its subject in its instructions.
  if (request !== '' || instructions === '') return EXPERT_TASK;
  return `${EXPERT_TASK}\n\nThe consultant, not you, has been asked this:\n\n${instructions}`;
}

interface Meeting {
  /** Those of the experts. Null if they are chosen only once the request has arrived. */
  domains: string[] | null;
  proposes: boolean;
}

export function synthesisRole(role: string, { domains, proposes }: Meeting): string {
  const task = domains?.length === 0 ? ALONE : SYNTHESIS;
  return [role, task, askForDomains(domains), proposes && PROPOSAL].filter(Boolean).join('\n\n');
}

function askForDomains(domains: string[] | null): string {
  if (domains?.length) return `${DOMAINS} the line \`domain: [${domains.join(', ')}]\`.`;
  const which = domains ? 'the fields that it touches' : "the experts' domains";
  return `${DOMAINS} a list of ${which}, as in \`domain: [general]\`.`;
}
