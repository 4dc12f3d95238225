import type { Budget, Permissions } from './agent.ts';
import type { BenchRequest } from './bench.ts';

/** Who may take part in a meeting. */
export interface ExpertSelection {
  /** Stands in if the phase has no `input/request.md`. */
  request: string;
  /** The project has named them, so all take part. */
  byName: boolean;
  candidates: { domain: string; phase: string; keywords: string[] }[];
}

/** The terms on which a phase's plan joins the graph. */
export interface PlanLimits {
  /** Those of plans within the plan included. */
  maxPhases: number | null;
  /** Keys of a phase, as in `phases.yaml`, that each generated phase starts from. */
  template: Record<string, unknown>;
  grants: Grants;
  /** The planner and its ancestors, which a plan may name: from the id as written to the full one. */
  earlier: Record<string, string>;
  /** The ids of the project's own phases, in lower case. */
  taken: string[];
  /** Put before an id to name its folder. */
  folderPrefix: string;
  /** No phase depends on the planner. */
  isLast: boolean;
  /** A person sees the plan first, and so also the plans within it. */
  requiresApproval: boolean;
}

/** All that a plan's phases may reach. */
export interface Grants {
  /** The agent of a phase that names none. */
  defaultAgent: string | null;
  agents: string[];
  models: string[];
  secrets: string[];
  benches: BenchRequest[];
  permissions: Permissions;
  budget: Budget | null;
}
