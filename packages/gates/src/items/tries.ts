import {
  type AgentWork,
  agentWorkOf,
  EMPTY_TREE,
  localId,
  type MergeChild,
  type MergeTask,
  type Phase,
  instructionsOf,
} from '@helix/model';
import { questionPhase } from '../question-phase.ts';
import { type Ledger, type Options, type Rated, worstFirst } from './ledger.ts';
import { repairPrompt, repairRole } from './repair-prompt.ts';

/** The next try that the budget pays for. It is entered in the ledger as pending. */
export function nextTry(
  task: MergeTask,
  rated: readonly Rated[],
  ledger: Ledger,
  options: Options,
): Phase | null {
  if (ledger.spent >= options.retry_budget) return null;
  for (const weak of worstFirst(rated)) {
    const { index, entry } = weak;
    const tries = entry.tries.slice(entry.earlierTries);
    const byFallback = tries.filter((it) => !it.byFallback).length >= options.retry_per_item;
    if (byFallback && (tries.some((it) => it.byFallback) || !hasFallback(task, options))) continue;
    const child = repairPhase(task, freeName(task, ledger), weak, options, byFallback);
    ledger.pending = { child: child.id, index, digest: entry.digest, byFallback };
    return child;
  }
  return null;
}

/** Starts the counts afresh, once for each time that a person has said to retry. */
export function renewBudget({ jobId, renewals }: MergeTask, ledger: Ledger): void {
  const grant = `${jobId} ${renewals}`;
  if (renewals === 0 || ledger.grant === grant) return;
  Object.assign(ledger, { grant, spent: 0 });
  for (const entry of ledger.entries) entry.earlierTries = entry.tries.length;
}

/** A program as an agent may name no model, and then goes by its own name. */
export function modelOf({ phase, model }: MergeChild): string {
  return model ?? agentWorkOf(phase)?.agent ?? 'default';
}

/** An agent that could not start used no try, but its child keeps its name. */
function freeName({ children }: MergeTask, { tries }: Ledger): string {
  const taken = new Set(children.map(({ phase }) => localId(phase.id)));
  let number = tries + 1;
  while (taken.has(`repair-${number}`)) number += 1;
  return `repair-${number}`;
}

function hasFallback({ availableAgents, children }: MergeTask, { fallback }: Options): boolean {
  const isBroken = ({ phase, failure }: MergeChild): boolean =>
    failure?.kind === 'misconfigured' && agentWorkOf(phase)?.agent === fallback;
  return fallback !== undefined && availableAgents.includes(fallback) && !children.some(isBroken);
}

function repairPhase(
  { phase, feedback }: MergeTask,
  name: string,
  weak: Rated,
  options: Options,
  byFallback: boolean,
): Phase {
  const own = agentWorkOf(phase);
  const agent = (byFallback ? options.fallback : options.agent) ?? own?.agent ?? null;
  const prompt = repairPrompt(weak, options, instructionsOf(phase) || own?.request || '');
  const work: AgentWork = {
    kind: 'agent',
    agent,
    // A model is named for one agent, and means nothing to another.
    model: (byFallback ? null : options.model) ?? (own?.agent === agent ? own.model : null),
    role: repairRole(options),
    instructions: [prompt, ...(feedback?.advice ?? [])].join('\n\n'),
    request: '',
    skills: own?.skills ?? [],
    permissions: own?.permissions ?? { edit: false, run: false },
    answerFile: null,
  };
  return {
    ...questionPhase(phase, name, work),
    type: null,
    files: EMPTY_TREE,
    receives: 'nothing',
    inputRules: [],
    checksTree: false,
    // The ledger keeps what was good. A poor answer must not come back as a new try.
    cache: false,
  };
}
