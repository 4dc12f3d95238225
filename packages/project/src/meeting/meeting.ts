import type { AgentWork } from '@helix/model';
import { quote } from '../documents/problem.ts';
import { type Domain, routeDomains } from '../domains/routing.ts';
import { globMatcher } from '../globs.ts';
import { suggest } from '../nearest.ts';
import type { Member } from '../phases/draft-phase.ts';
import type { Draft, Scope } from '../phases/scope.ts';
import { placed } from '../schema/keys.ts';
import { ANALYSIS_FILE, ANALYSIS_GATE, expertTask, synthesisRole } from './briefs.ts';

const REQUEST_FILE = 'request.md';

/** Gives a consultant its children: the selection, and then the experts side by side. */
export function holdMeeting(member: Member, scope: Scope): void {
  const { entry, phase } = member;
  const { work } = phase;
  if (phase.type !== 'consultant' || work?.kind !== 'agent') {
    if (!entry.keys.domain_experts) return;
    const reason = 'only a phase of type consultant that an agent does holds a meeting';
    entry.place.key('domain_experts').warn(`domain_experts is ignored: ${reason}.`);
    return;
  }
  const named = entry.keys.domain_experts && namedDomains(member, scope);
  const request = work.request || work.instructions;
  const known = named ?? routeDomains(request, scope.rules.domains).map(({ domain }) => domain);
  const candidates = named ?? (awaitsRequest(member) ? scope.rules.domains : known);
  warnOfMissingSkills(candidates, member, scope);
  const expertId = ({ id }: Domain): string => `${phase.id}/${id}-expert`;

  const selection = helper(member, `${phase.id}/.selection`, 'phase-1-selection', {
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
    helper(member, expertId(domain), `phase-2-analysis/${domain.id}-expert`, {
      name: `Analysis by the ${domain.id} expert`,
      dependsOn: [selection.phase.id],
      work: expertWork(domain, work, scope),
      outputs: [ANALYSIS_FILE],
      gates: [ANALYSIS_GATE],
    }),
  );
  member.children = [selection, ...experts];

  const proposes = globMatcher(phase.outputs)('phases.yaml');
  const skills = [...work.skills, ...skillsOf(known, scope), ...(proposes ? ['helix'] : [])];
  const domains = candidates === known ? known.map(({ id }) => id) : null;
  const role = synthesisRole(work.role, { domains, proposes });
  phase.work = { ...work, role, skills: [...new Set(skills)] };
}

/** Whether the request may come from an earlier phase, and so can't be routed yet. */
function awaitsRequest({ phase, files }: Member): boolean {
  return (
    !files.some(({ path }) => path === `input/${REQUEST_FILE}`) &&
    phase.inputRules.some(
      ({ globs, flattenInto }) => !flattenInto && globMatcher(globs)(REQUEST_FILE),
    )
  );
}

function namedDomains({ entry }: Member, { rules }: Scope): Domain[] {
  const domains = new Map<string, Domain>();
  const ids = rules.domains.map(({ id }) => id);
  for (const { value, place } of placed(
    entry.keys.domain_experts,
    entry.place.at('domain_experts'),
  )) {
    const domain = rules.domains.find(({ id }) => id === value || `${id}-expert` === value);
    if (domain) domains.set(domain.id, domain);
    else {
      const advice = suggest(value, ids) || ' Add it to config/domain-routing.yaml.';
      place.error(`there is no domain ${quote(value)}.${advice}`);
    }
  }
  return [...domains.values()];
}

function warnOfMissingSkills(domains: readonly Domain[], { entry }: Member, scope: Scope): void {
  for (const { id, skill } of domains.filter((it) => !scope.skills().has(it.skill))) {
    // A domain need not have a skill, but one that it names was meant to be read.
    if (skill === id) continue;
    entry.place.warn(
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
function helper(
  { phase, files, uses }: Member,
  id: string,
  record: string,
  own: Partial<Draft['phase']>,
): Draft {
  const blank: Partial<Draft['phase']> = {
    type: null,
    dependsOn: [],
    work: null,
    merge: null,
    outputs: [],
    gates: [],
    generates: null,
    requiresApproval: false,
    optional: false,
    rework: null,
    budget: null,
    bench: null,
    demo: null,
  };
  const folder = `${phase.folder}/meeting/${record}`;
  return { phase: { ...phase, ...blank, id, folder, ...own }, files, uses };
}
