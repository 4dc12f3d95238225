import type { Params, Agent, Budget, GateSpec, Price, Sandbox } from '@helix/model';
import type { NamedGates } from '../gates/parse-gate.ts';
import type { Domain } from './domains.ts';

/** What gives a list of phases its meaning. It is plain JSON, so that it can be stored. */
export interface Rules {
  defaults: PhaseDefaults;
  types: Record<string, PhaseType>;
  gates: NamedGates;
  agents: Record<string, Agent>;
  /** The agents that the project's own files name, as against those that are only shipped. */
  definedAgents: string[];
  prices: Record<string, Price>;
  domains: Domain[];
  sandbox: Sandbox | false | null;
  /** Whether gates see files that attempts don't. It is known only once the rules are stored. */
  hasHidden?: boolean;
  /** The budget that all the phases share. */
  budget: Budget | null;
  /** The model of `--model`, which wins over every other. */
  forcedModel: string | null;
  /** The request of a phase that has none of its own. */
  request: string;
  inRepo: boolean;
  repoVariables?: RepoVariables;
  /** The values of the parameters that the project declares. */
  params?: Params;
}

/** The `env` and `secrets` of a repository's `.helix.yaml`. */
export interface RepoVariables {
  env: Record<string, string>;
  secrets: string[];
}

/** Null: what suits the phase's kind of work. */
export interface PhaseDefaults {
  agent: string | null;
  model: string | null;
  maxRetries: number | null;
  timeoutMs: number | null;
  escalation: string[] | null;
}

export interface PhaseType {
  gates: GateSpec[];
  timeoutMs: number | null;
  model: string | null;
  prompt: string;
}

export function milliseconds(seconds: number | undefined): number | null {
  return seconds === undefined ? null : Math.round(seconds * 1000);
}

/** The lower figure of each measure. */
export function tighterBudget(a: Budget | null, b: Budget | null): Budget | null {
  if (!a || !b) return a ?? b;
  const both = { ...a, ...b };
  for (const measure of ['usd', 'tokens'] as const) {
    if (measure in both) both[measure] = Math.min(a[measure] ?? Infinity, b[measure] ?? Infinity);
  }
  return both;
}
