// `candidates`: who competes for a phase's result, and how the winner is picked.
import type { AgentWork, Candidates, Phase } from '@helix/model';
import { z } from 'zod';
import { checkAgentName } from '../../config/agents.ts';
import type { Rules } from '../../config/rules.ts';
import { asTyped, isBlank, isMapping } from '../../documents/values.ts';
import { modelErrors } from '../../phases/agents.ts';
import { type Feature, type PhaseDraft, plansWithin } from '../../phases/scope.ts';
import { check } from '../../schema/check.ts';
import { mapping } from '../../schema/collections.ts';
import { keysOf, located } from '../../schema/keys.ts';
import { section } from '../../schema/project-keys.ts';
import { choice, count, word } from '../../schema/scalars.ts';
import { copyIds, copyOf, parentOfCopies } from '../copies.ts';

const MAX_CANDIDATES = 20;

/** The forms of the two keys. A union would hide which of them the user was trying to write. */
export const CANDIDATE_FORMS = {
  number: count(1, MAX_CANDIDATES),
  agents: z
    .array(word)
    .min(1, { error: 'must name an agent' })
    .max(MAX_CANDIDATES, { error: `must name at most ${MAX_CANDIDATES} agents` }),
  rule: choice(['first', 'smallest', 'person']),
  command: mapping({ command: word }),
};

const KEYS = { candidates: section, pick: section };

export const candidates: Feature = {
  phaseKeys: KEYS,
  hints: {
    candidates: 'Independent attempts, of which one wins: how many, or a list of agents.',
    pick: 'Which candidate wins: first, smallest, person, or {command} with the highest number.',
  },
  expand(draft, { scope: { rules } }) {
    const { raw, phase } = draft;
    const keys = keysOf(raw, KEYS);
    if (keys.candidates === undefined) {
      if ('candidates' in raw.written)
        raw.location
          .key('candidates')
          .error('candidates is empty. Give a number, or a list of agents.');
      else if ('pick' in raw.written)
        raw.location.key('pick').error('pick needs candidates. Add "candidates: 3".');
      return;
    }
    const agents = readAgents(keys.candidates, draft, rules);
    const pick = readPick(keys.pick, draft);
    const [first] = agents;
    if (!first || !pick) return;
    phase.candidates = { agents, pick };
    // Whoever looks for the agent of this phase, such as a meeting's experts, finds one of its own.
    if (phase.work?.kind === 'agent')
      phase.work = { ...phase.work, agent: first.agent, model: first.model };
  },
  finish(draft) {
    if (
      !draft.phase.candidates ||
      (draft.phase.work && !draft.raw.keys.reviewers && !plansWithin(draft))
    )
      return;
    draft.raw.location
      .key('candidates')
      .error('candidates need a phase that one agent or command does, and that writes no plan.');
  },
  compile: parentOfCandidates,
};

/** With `for_each`, it is each item that has candidates. */
function parentOfCandidates(phase: Phase): Phase {
  const { candidates: contest, when: _when, opening: _opening, ...template } = phase;
  if (!contest || phase.forEach) return phase;
  const { agents, pick } = contest;
  const ids = copyIds(
    phase.id,
    agents.map(({ key }) => key),
  );
  return {
    ...parentOfCopies(phase, 'pick'),
    children: agents.map(({ key, agent, model }, index) => ({
      ...copyOf(template, ids[index] as string, {}),
      work: phase.work?.kind === 'agent' ? { ...phase.work, agent, model } : phase.work,
      candidate: key,
      optional: true,
      // Another may well pass.
      escalation: [],
      requiresApproval: pick === 'person',
    })),
    awaits: pick === 'first' || pick === 'person' ? 'first' : 'best',
    // Approving a candidate is approving the phase's result.
    requiresApproval: phase.requiresApproval && pick !== 'person',
  };
}

function readAgents(
  written: unknown,
  { raw, phase }: PhaseDraft,
  rules: Rules,
): Candidates['agents'] {
  const location = raw.location.at('candidates');
  const work = phase.work?.kind === 'agent' ? phase.work : null;
  if (!Array.isArray(written)) {
    const length = check(CANDIDATE_FORMS.number, written, location, 'candidates') ?? 0;
    const usual = { agent: work?.agent ?? null, model: work?.model ?? null };
    return Array.from({ length }, (_, index) => ({ key: String(index + 1), ...usual }));
  }
  if (!work) {
    location.error('no agent does this phase, so candidates must be a number.');
    return [];
  }
  const names = check(CANDIDATE_FORMS.agents, written, location, 'candidates');
  return located(names, location).map(({ value: agent, location: at }) => {
    checkAgentName(agent, rules.agents, at);
    // A model is named for one agent, and means nothing to another.
    const model = rules.forcedModel ?? (agent === work.agent ? work.model : null);
    const own: AgentWork = { ...work, agent, model };
    for (const error of modelErrors({ work: own, escalation: [], budget: phase.budget }, rules))
      at.error(error);
    return { key: agent, agent, model };
  });
}

function readPick(written: unknown, { raw }: PhaseDraft): Candidates['pick'] | undefined {
  if (isBlank(written)) return 'first';
  const location = raw.location.at('pick');
  return isMapping(written)
    ? check(CANDIDATE_FORMS.command, written, location, 'pick')
    : check(CANDIDATE_FORMS.rule, asTyped(written), location, 'pick');
}
