import { commandsOf, type Phase, type Plan } from '@helix/model';
import {
  formatProblem,
  loadProject,
  parseDocument,
  type Problem,
  type Settings,
} from '@helix/project';
import { escapeMarkdown, inlineCode, plural } from '@helix/text';
import { table } from '../jobs/views/format.ts';
import { withProject } from './project.ts';

const OPENING = /^ {0,3}(`{3,}) *(?:ya?ml +)?helix-plan *$/;
const CLOSING = /^ {0,3}(`{3,}) *$/;
const FILE = 'phases.yaml';

// A model wrote the plan, perhaps at a document's bidding. So these are lists of what it may say:
// a key that projects gain later is closed to it until someone adds it here.
const PLAN_KEYS = ['name', 'description', 'phases'];
const PHASE_KEYS = [
  ...['id', 'name', 'description', 'type', 'prompt', 'run', 'skills', 'demo'],
  ...['depends_on', 'input_from', 'output', 'gates', 'rework', 'requires_approval'],
  ...['domain_experts', 'reviewers', 'estimated_duration'],
];
/** Options by which a gate would choose who works, or how much is paid for. */
const CLOSED_GATE_KEYS = ['agent', 'model', 'fallback', 'retry_budget', 'retry_per_item'];
/** The keys below these are the plan's own words, and may be anything. */
const FREE_GATE_KEYS = ['schema', 'vars', 'skip_when'];

type Path = (string | number)[];

export type CheckedPlan = { plan: Plan } | { errors: string[] };

/** The last plan that a message shows, as the text of a `phases.yaml`. */
export function planIn(text: string): string | null {
  let last: string | null = null;
  let open: { fence: string; body: string } | null = null;
  for (const line of text.split(/\r\n?|\n/)) {
    if (open === null) {
      const fence = OPENING.exec(line)?.[1];
      if (fence) open = { fence, body: '' };
    } else if (CLOSING.exec(line)?.[1]?.startsWith(open.fence)) {
      last = open.body;
      open = null;
    } else {
      open.body += `${line}\n`;
    }
  }
  return last;
}

export async function checkPlan(settings: Settings, text: string): Promise<CheckedPlan> {
  const { limits } = settings;
  const overreach = findOverreach(text, settings);
  if (overreach.length > 0) return { errors: overreach.map(formatProblem) };

  const { plan, problems } = await withProject(
    settings,
    { phases: text, request: 'The chat.' },
    (folder) => loadProject(folder, { limits }),
  );
  if (!plan) {
    return { errors: problems.filter(({ severity }) => severity === 'error').map(formatProblem) };
  }
  const onBench = allPhases(plan.phases).filter(({ bench }) => bench !== null);
  const errors = onBench.map(({ id }) => `Phase "${id}" needs a bench, which a chat can't use.`);
  return errors.length > 0 ? { errors } : { plan };
}

/** What `/start` would run, in HELIX's own words: the model's may differ from its plan. */
export function describePlan({ name, phases, budget }: Plan): string[] {
  const shown = phases.filter(({ id }) => !id.startsWith('.'));
  const rows = shown.map((phase) => [
    escapeMarkdown(phase.id),
    escapeMarkdown(phase.dependsOn.filter((id) => !id.startsWith('.')).join(', ')),
    escapeMarkdown(phase.type ?? (phase.work?.kind === 'command' ? 'command' : 'agent')),
    escapeMarkdown(
      [...phase.gates.map((gate) => gate.name), ...(phase.requiresApproval ? ['you'] : [])].join(
        ', ',
      ) || 'nothing',
    ),
  ]);
  const commands = shown.flatMap((phase) =>
    commandsOf(phase).map((line) => `- ${escapeMarkdown(phase.id)} runs ${inlineCode(line)}`),
  );
  const limits = [
    budget?.usd !== undefined && `$${budget.usd}`,
    budget?.tokens !== undefined && plural(budget.tokens, 'token'),
  ];
  return [
    `**HELIX has checked the plan ${inlineCode(name)}.** Its budget is ${limits.filter(Boolean).join(' or ')}.`,
    table(['Phase', 'After', 'Type', 'Checked by'], rows),
    commands.join('\n'),
    'Send `/start` to run it, or say what to change.',
  ];
}

function findOverreach(text: string, { limits }: Settings): Problem[] {
  const document = parseDocument(text, FILE, limits);
  if (document.problems.length > 0) return document.problems;
  const refusal = (at: Path, advice: string): Problem => ({
    severity: 'error',
    file: FILE,
    ...document.locate(at, 'key'),
    message: `a chat's plan can't set ${JSON.stringify(at.at(-1))}. ${advice}`,
  });
  const strays = (value: unknown, allowed: string[], at: Path): Problem[] =>
    membersOf(value)
      .filter(([key]) => !allowed.includes(String(key)))
      .map(([key]) => refusal([...at, key], `It may set ${allowed.join(', ')}.`));
  const closedOptions = (value: unknown, at: Path): Problem[] =>
    membersOf(value).flatMap(([key, inner]) => {
      if (CLOSED_GATE_KEYS.includes(String(key))) return refusal([...at, key], 'Leave it out.');
      return FREE_GATE_KEYS.includes(String(key)) ? [] : closedOptions(inner, [...at, key]);
    });
  const { phases } = (document.value ?? {}) as { phases?: unknown };
  return [
    ...strays(document.value, PLAN_KEYS, []),
    ...membersOf(phases).flatMap(([at, phase]) => [
      ...strays(phase, PHASE_KEYS, ['phases', at]),
      ...closedOptions((phase as { gates?: unknown } | null)?.gates, ['phases', at, 'gates']),
    ]),
  ];
}

function membersOf(value: unknown): [Path[number], unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return typeof value === 'object' ? Object.entries(value ?? {}) : [];
}

function allPhases(phases: Phase[]): Phase[] {
  return phases.flatMap((phase) => [phase, ...allPhases(phase.children)]);
}
