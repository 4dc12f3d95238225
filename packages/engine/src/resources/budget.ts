// Budgets of the job and of its phases. Each attempt reserves a cap, so that parallel ones can't overspend.
import { type Budget, reportsModel } from '@helix/model';
import { hasEnded } from '../state/phase-state.ts';
import type { RunRecord, Spend } from '../state/records.ts';
import { addSpend, spendOf } from '../state/spend.ts';
import { getOwn, type Job, type Node, projectOf, selfAndParents } from '../state/state.ts';
import { changesOf, markDirty, type Transaction } from '../state/transaction.ts';
import { type AgentChoice, intendedAgent } from './agents.ts';
import { type Availability, BUSY, met } from './availability.ts';

const MEASURES = ['usd', 'tokens'] as const;

type Measure = (typeof MEASURES)[number];

type AgentModel = Pick<AgentChoice, 'definition' | 'model'>;

interface Account {
  /** Null for the job's own. */
  owner: Node | null;
  budget: Budget;
  spent: Spend;
}

/** Why the phase may start nothing new, if one of the budgets over it is spent. */
export function spentBudget(node: Node): { message: string; unit: Measure } | null {
  for (const account of accountsOf(node)) {
    const [measure] = exhausted(account);
    if (!measure) continue;
    const [spent, limit] = [account.spent[measure], account.budget[measure]];
    const figures = measure === 'usd' ? `$${spent} of $${limit}` : `${spent} of ${limit} tokens`;
    const whose = account.owner ? `phase "${account.owner.phase.id}"` : 'the job';
    return { message: `The budget of ${whose} is spent: ${figures}.`, unit: measure };
  }
  return null;
}

/** Attempts that were under way when a phase asked for more budget have spent more since. */
export function restateBudgets(tx: Transaction, job: Job): void {
  for (const node of job.waiting) {
    const { stage } = node.record;
    if (stage.name !== 'waiting' || stage.question.kind !== 'budget') continue;
    const spent = spentBudget(node);
    if (spent === null || spent.message === stage.question.message) continue;
    node.record.stage = { ...stage, question: { ...stage.question, ...spent } };
    markDirty(tx, node);
  }
}

/**
 * An attempt's cap: one of `shares` parts of what is neither spent nor promised to others. Of the
 * default budget it gets the tokens only if its model may have no price. Any agent may state its own dollars.
 */
export function reserve(
  node: Node,
  agent: AgentModel,
  shares: () => number,
): Availability<Budget | null> {
  const accounts = accountsOf(node);
  if (accounts.length === 0) return met(null);

  const isPriced = missingPrice(node, agent) === null && !choosesModel(agent);
  const cap: Budget = {};
  for (const { owner, budget, spent } of accounts) {
    const others = [...node.job.active].filter((run) => isUnder(run, owner));
    for (const measure of MEASURES) {
      const limit = budget[measure];
      if (limit === undefined) continue;
      if (budget.isDefault && measure === 'tokens' && isPriced) continue;
      const promised = others.reduce((sum, run) => sum + unspentCap(run, measure), 0);
      const free = limit - spent[measure] - promised;
      if (free < 1e-9) return BUSY;
      const share = owner === node ? free : free / shares();
      const rounded = measure === 'tokens' ? Math.ceil(share) : share;
      cap[measure] = Math.min(cap[measure] ?? Infinity, rounded);
    }
  }
  const needsDollars = accounts.some(({ budget }) => !budget.isDefault && budget.usd !== undefined);
  return met(!isPriced && !needsDollars ? { ...cap, isDefault: true } : cap);
}

/** Whether the attempt has spent any of what it was allowed. */
export function drewOnCap({ agent, usage }: RunRecord): boolean {
  return MEASURES.some((measure) => agent?.cap?.[measure] && spendOf(usage)[measure] > 0);
}

/**
 * Why a budget in dollars can't be kept on this agent, if so. The loader refuses what it can see,
 * but a default agent, a consultant's model or a budget given to `resume` is known only here.
 */
export function missingPrice(node: Node, agent: AgentModel): string | null {
  const { definition, model } = agent;
  if (definition.kind === 'claude-code' || choosesModel(agent)) return null;
  if (model !== null && getOwn(projectOf(node).prices, model)) return null;
  const lack = model === null ? 'names no model' : `has no price for "${model}"`;
  return (
    `A budget in dollars can't be kept, since agent "${definition.name}" ${lack}. ` +
    'Give the budget in tokens, or add the model to "prices" where the agent is set up.'
  );
}

/** Why the job can't be given a budget in dollars now, if an agent that it needs has no price. */
export function missingPriceIn(tx: Transaction, job: Job): string | null {
  if (job.record.budget?.isDefault) return null;
  for (const node of job.nodes.values()) {
    const { work } = node.phase;
    if (work?.kind !== 'agent' || hasEnded(node)) continue;
    const agent = intendedAgent(tx.state, node, work);
    const reason = agent && missingPrice(node, agent);
    if (reason) return reason;
  }
  return null;
}

/** Sets the new figures on each budget that holds a phase up, or else on the job's. */
export function raiseBudget(tx: Transaction, job: Job, figures: Budget): void {
  const spent = [...job.waiting]
    .flatMap(accountsOf)
    .filter((account) => exhausted(account).length > 0);
  for (const { owner, budget } of spent) {
    if (!owner) continue;
    owner.record.budget = { ...budget, ...figures };
    markDirty(tx, owner);
  }
  if (spent.length === 0 || spent.some(({ owner }) => !owner)) {
    changesOf(tx, job).record.budget = { ...job.record.budget, ...figures };
  }
}

/** Whether only the attempt will show which model it is, and so whether that has a price. */
function choosesModel({ definition, model }: AgentModel): boolean {
  return model === null && definition.kind !== 'claude-code' && reportsModel(definition);
}

function accountsOf(node: Node): Account[] {
  const accounts: Account[] = [];
  const { budget, spend, carried } = node.job.record;
  const spent = addSpend(spend, carried);
  if (budget?.isDefault) spent.tokens = spent.unpricedTokens ?? 0;
  if (budget) accounts.push({ owner: null, budget, spent });
  for (const owner of selfAndParents(node)) {
    const its = owner.record.budget ?? owner.phase.budget;
    if (its) accounts.push({ owner, budget: its, spent: owner.record.spend });
  }
  return accounts;
}

function exhausted({ budget, spent }: Account): Measure[] {
  return MEASURES.filter((measure) => spent[measure] >= (budget[measure] ?? Infinity));
}

function isUnder({ phase }: RunRecord, owner: Node | null): boolean {
  return !owner || `${phase}/`.startsWith(`${owner.phase.id}/`);
}

function unspentCap({ agent, usage }: RunRecord, measure: Measure): number {
  return Math.max(0, (agent?.cap?.[measure] ?? 0) - spendOf(usage)[measure]);
}
