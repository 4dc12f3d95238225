import { digest, type PlanLimits } from '@helix/model';
import { tighterBudget } from '../../config/rules.ts';
import { quote } from '../../documents/problem.ts';
import { AGENT_RETRIES } from '../../phases/draft-phase.ts';
import { MAX_REWORKS } from '../../phases/rework.ts';
import type { Scope } from '../../phases/scope.ts';
import type { Proposal } from './template.ts';

/** What a template says here decides how a result is judged. */
const FIXED = ['demo', 'reviewers', 'pre_check', 'steps'] as const;
/** The options with which a gate pays for further tries, and the most that a plan may choose. */
const GATE_TRIES = { retry_budget: 2, retry_per_item: 1 };

/** Refuses a plan that gives a phase more tries, time or money, or an easier way to pass. */
export function enforceLimits(proposal: Proposal, planLimits: PlanLimits, scope: Scope): void {
  const { raw, template, asked, usual, invented } = proposal;
  const { keys, location } = raw;
  const atMost = (key: string, value: unknown, max: number, at = location.at(key)): void => {
    if (typeof value !== 'number' || value <= max) return;
    at.error(`a plan can't raise ${key} above ${max}. Lower it, or leave it out.`);
  };
  const retries = template.keys.max_retries ?? scope.rules.defaults.maxRetries ?? AGENT_RETRIES;
  atMost('max_retries', keys.max_retries, retries);
  atMost('max_reworks', keys.max_reworks, template.keys.max_reworks ?? MAX_REWORKS);
  atMost('timeout', keys.timeout, usual.timeoutMs / 1000);
  const budget = tighterBudget(usual.budget, planLimits.grants.budget);
  for (const measure of ['usd', 'tokens'] as const) {
    const max = budget?.[measure] ?? Infinity;
    atMost(`budget.${measure}`, keys.budget?.[measure], max, location.at('budget', measure));
  }
  asked.budget = tighterBudget(usual.budget, asked.budget);
  for (const { options } of invented) {
    for (const [key, max] of Object.entries({ ...GATE_TRIES, timeout: usual.timeoutMs / 1000 })) {
      atMost(`a gate's ${key}`, options[key], max, location.at('gates'));
    }
  }

  if (asked.optional && !usual.optional) {
    location.at('optional').error("a plan can't make a phase optional: its gates would not count.");
  }
  if (usual.requiresApproval && !asked.requiresApproval) {
    location
      .at('requires_approval')
      .error("a plan can't waive an approval that the project asks for.");
  }
  for (const key of FIXED.filter((name) => name in keys && name in template.keys)) {
    if (digest(keys[key]) === digest(template.keys[key])) continue;
    location.key(key).error(`the project sets ${key}, and a plan can't change it. Leave it out.`);
  }
  // Each of these multiplies what a phase costs.
  const multipliers = [
    'candidates',
    'pick',
    ...(planLimits.maxPhases === null ? [] : ['for_each']),
  ];
  for (const key of multipliers.filter((name) => name in keys)) {
    location.key(key).error(`this plan can't set ${key}: only the project may. Leave it out.`);
  }
  if ('params' in keys && raw.type !== 'sub-project') {
    location
      .key('params')
      .error("a plan can't keep parameters from a phase's gates. Leave params out.");
  }
  checkEscalation(proposal);
  checkVariables(proposal, scope);
}

/** Each step is another round of retries. */
function checkEscalation({ raw, asked, usual }: Proposal): void {
  const left = [...usual.escalation, { kind: 'human' }].map((step) => digest(step));
  for (const [index, step] of asked.escalation.entries()) {
    const at = left.indexOf(digest(step));
    if (at !== -1) left.splice(at, 1);
    else {
      const message = "a plan can't add this step of escalation. Leave escalation out.";
      raw.location.at('escalation', index).error(message);
    }
  }
}

/**
 * A variable such as PATH, NODE_OPTIONS or ANTHROPIC_BASE_URL would steer the gates and the agent,
 * and no list of such names is complete. A plain command could as well set them itself.
 */
function checkVariables({ raw, asked, usual, added }: Proposal, { rules }: Scope): void {
  // In a repository, the last merge runs all the phases' gates with all their variables.
  const isJudged = usual.gates.length > 0 || (rules.inRepo && added.length > 0);
  const isPlain = asked.work?.kind === 'command' && !asked.bench && !isJudged;
  for (const [name, value] of Object.entries(isPlain ? {} : asked.env)) {
    if (usual.env[name] === value) continue;
    raw.location
      .key('env', name)
      .error(
        `a plan can't set ${quote(name)} here, since it would reach an agent, a bench or the ` +
          "project's gates. Set it in the command that needs it.",
      );
  }
  asked.env = { ...usual.env, ...asked.env };
}
