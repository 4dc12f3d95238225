// A consultant's meeting: code picks the experts, they analyse side by side, and it decides.
import { type AgentWork, childPhase, type Phase } from '@helix/model';
import type { Domain } from '../../config/domains.ts';
import { suggest } from '../../documents/did-you-mean.ts';
import { quote } from '../../documents/problem.ts';
import { globMatcher } from '../../globs.ts';
import type { Feature, PhaseDraft, PhaseList, Scope, UnfrozenPhase } from '../../phases/scope.ts';
import { words } from '../../schema/collections.ts';
import { keysOf, located } from '../../schema/keys.ts';
import { ANALYSIS_FILE, ANALYSIS_GATE, expertTask, synthesisRole } from './prompts.ts';
import { routeDomains } from './routing.ts';

const REQUEST_FILE = 'request.md';
const KEYS = { domain_experts: words };

export const meeting: Feature = { phaseKeys: KEYS, expand: expandMeeting };

/** Gives a consultant its children: the selection, and then the experts side by side. */
function expandMeeting(draft: PhaseDraft, { scope }: PhaseList): void {
  const { raw, phase } = draft;
  const { work } = phase;
  const { domain_experts: chosen } = keysOf(raw, KEYS);
  if (phase.type !== 'consultant' || work?.kind !== 'agent') {
    if (!chosen) return;
    const reason = 'only a phase of type consultant that an agent does holds a meeting';
    raw.location.key('domain_experts').warn(`domain_experts is ignored: ${reason}.`);
    return;
  }
  const named = chosen && namedDomains(chosen, draft, scope);
  const request = work.request || work.instructions;
  const known = named ?? routeDomains(request, scope.rules.domains).map(({ domain }) => domain);
  const candidates = named ?? (awaitsRequest(draft) ? scope.rules.domains : known);
  warnOfMissingSkills(candidates, draft, scope);
  const expertId = ({ id }: Domain): string => `${phase.id}/${id}-expert`;

  const selection = meetingPhase(draft, `${phase.id}/.selection`, 'phase-1-selection', {
    name: `Choose the experts for ${phase.name}`,
    merge: 'selection',
    selection: {
      request,
      byName: named !== undefined,
      candidates: candidates.map((domain) => ({
        domain: domain.id,
        phase: expertId(domain),
        keywords: domain.keywords,
      })),
    },
    receives: 'nothing',
    checksTree: false,
    env: {},
    secrets: [],
    escalation: [],
  });
  const experts = candidates.map((domain) =>
    meetingPhase(draft, expertId(domain), `phase-2-analysis/${domain.id}-expert`, {
      name: `Analysis by the ${domain.id} expert`,
      dependsOn: [selection.phase.id],
      work: expertWork(domain, work, scope),
      outputs: [ANALYSIS_FILE],
      gates: [ANALYSIS_GATE],
    }),
  );
  draft.children = [selection, ...experts];

  const proposes = globMatcher(phase.outputs)('phases.yaml');
  const skills = [...work.skills, ...skillsOf(known, scope), ...(proposes ? ['helix'] : [])];
  const domains = candidates === known ? known.map(({ id }) => id) : null;
  const role = synthesisRole(work.role, { domains, proposes });
  phase.work = { ...work, role, skills: [...new Set(skills)] };
}

/** Whether the request may come from an earlier phase, and so can't be routed yet. */
function awaitsRequest({ phase, files }: PhaseDraft): boolean {
  return (
    !files.some(({ path }) => path === `input/${REQUEST_FILE}`) &&
    phase.inputRules.some(
      ({ globs, flattenInto }) => !flattenInto && globMatcher(globs)(REQUEST_FILE),
    )
  );
}

function namedDomains(chosen: string[], { raw }: PhaseDraft, { rules }: Scope): Domain[] {
  const domains = new Map<string, Domain>();
  const ids = rules.domains.map(({ id }) => id);
  for (const { value, location } of located(chosen, raw.location.at('domain_experts'))) {
    const domain = rules.domains.find(({ id }) => id === value || `${id}-expert` === value);
    if (domain) domains.set(domain.id, domain);
    else {
      const advice = suggest(value, ids) || ' Add it to config/domain-routing.yaml.';
      location.error(`there is no domain ${quote(value)}.${advice}`);
    }
  }
  return [...domains.values()];
}

function warnOfMissingSkills(domains: readonly Domain[], { raw }: PhaseDraft, scope: Scope): void {
  for (const { id, skill } of domains.filter((it) => !scope.skills().has(it.skill))) {
    // A domain need not have a skill, but one that it names was meant to be read.
    if (skill === id) continue;
    raw.location.warn(
      `the expert ${quote(id)} gets no skill, since there is no skills/${skill}/SKILL.md. ` +
        'Write it, or correct skill_path in config/domain-routing.yaml.',
    );
  }
}

function expertWork(domain: Domain, consultant: AgentWork, scope: Scope): AgentWork {
  return {
    ...consultant,
    role: domain.prompt || `You are the expert in ${domain.id}.`,
    instructions: expertTask(consultant),
    skills: [...new Set([...skillsOf([domain], scope), ...consultant.skills])],
  };
}

function skillsOf(domains: readonly Domain[], scope: Scope): string[] {
  return domains.flatMap(({ skill }) => (scope.skills().has(skill) ? [skill] : []));
}

/** A part of the meeting. It has the consultant's inputs and limits, and none of its checks. */
function meetingPhase(
  { phase, files, uses }: PhaseDraft,
  id: string,
  record: string,
  own: Pick<Phase, 'name'> & Partial<Phase>,
): UnfrozenPhase {
  const { maxRetries, escalation } = phase;
  const folder = `${phase.folder}/meeting/${record}`;
  return { phase: childPhase(phase, { id, folder, maxRetries, escalation, ...own }), files, uses };
}
