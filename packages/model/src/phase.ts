import type { Budget, Permissions } from './agent.ts';
import type { BenchRequest, Step } from './bench.ts';
import type { Message, SavedConversation } from './checkpoint.ts';
import type { Commit } from './commit.ts';
import type { Hash } from './digest.ts';
import type { ExpertSelection, PlanLimits } from './planning.ts';
import type { Sandbox } from './sandbox.ts';

/**
 * One node of the graph, with all defaults applied. It goes through these steps, leaving out
 * those that it lacks: opening, children, work, merge, check, approval, generated phases.
 */
export interface Phase {
  /** A path: `build`, or `plan/hal` for a child. HELIX's own phases start with a dot. */
  id: string;
  name: string;
  type: string | null;
  /** A key of `Plan.projects`. */
  project: string;
  /** From its project's root. An attempt works here, and `output/` is published here. */
  folder: string;
  /** Ids of siblings. */
  dependsOn: string[];
  /** A merge that comes before all else. It may skip the phase, or name its children. */
  opening?: ReducerKind;
  /** Phases that run before this one's own work: experts, candidates, a sub-project's phases. */
  children: Phase[];
  /**
   * Set if it needs the result of only one child: the first that is accepted, or the best once all
   * have ended. By default it needs them all.
   */
  awaits?: 'first' | 'best';
  work: Work | null;
  merge: ReducerKind | null;
  /** Only with the merge `panel`. */
  panel?: Panel;
  /** What its working folder starts with: the user's files, apart from `output/`. */
  files: Hash;
  /** Whose outputs arrive in `input/<id>/`. */
  receives: 'ancestors' | 'dependencies' | 'nothing';
  inputRules: InputRule[];
  /** Globs below `output/`. */
  outputs: string[];
  gates: GateSpec[];
  /** Its gates may look at the tree, so its check needs every ancestor's output. */
  checksTree: boolean;
  generates: PlanLimits | null;
  /** Only with the merge `selection`. */
  selection?: ExpertSelection;
  /** A sub-project with no folder. Unlike one that has a folder, it sees what came before it. */
  plansItself?: true;
  /** A sub-project that only `sub_projects` lists. It is left out if a plan has run it. */
  trails?: true;
  requiresApproval: boolean;
  optional: boolean;
  maxRetries: number;
  timeoutMs: number;
  escalation: EscalationStep[];
  rework: { phase: string; max: number } | null;
  budget: Budget | null;
  estimateMs: number | null;
  env: Record<string, string>;
  /** The names in `env` that the repository set. It may be a stranger's, so no vendor's agent gets them. */
  repoEnv?: string[];
  secrets: string[];
  /** In place of the project's wish. */
  sandbox?: Sandbox | false;
  bench: BenchRequest | null;
  demo: string | null;
  cache: boolean;
  /** A fingerprint of the shared files that it depends on: those of `uses`, or else all. */
  uses: string;

  /** The parameters that its commands and gates get. */
  params?: Params;
  /** A shell line: 0 runs the phase, 1 skips it. */
  when?: string;
  forEach?: ForEach;
  candidates?: Candidates;
  /** The phase as it was written, if a feature has restated it for the engine. */
  original?: Phase;
  /** It is an item or a candidate, or lies in one. Its result goes on only through its parent. */
  isCopy?: true;
  item?: Item;
  /** What tells a candidate from the others. They share their name, which is their commit's subject. */
  candidate?: string;
  /** By phase id: the files that it sees in place of that phase's output. */
  sees?: Record<string, Hash>;
  /** For a phase that does no work: the output that its gates judge. */
  judges?: Hash;
  inherits?: Inheritance;
}

/** What an earlier job leaves a phase. */
export interface Inheritance {
  /** Where its code starts. It faces the gates before any attempt. */
  result?: { tree: Hash; code: { commit: Commit; start: Commit }; summary?: string };
  conversation?: SavedConversation;
  messages?: Message[];
}

export type ParamValue = string | number | boolean | unknown[];
export type Params = Record<string, ParamValue>;

/** Any JSON value, `null` included. */
export interface Item {
  value: unknown;
}

export interface ForEach {
  /** The list, if it is known when the project is read. */
  items?: unknown[];
  /** The parameter that `items` came from. */
  param?: string;
  /** Or else the file of an earlier phase's output that has it. */
  file?: { phase: string; path: string };
  /** Each item starts from the one before it. */
  sequential?: true;
}

export interface Candidates {
  /** `key` ends the candidate's id. For a command, the agent and the model are null. */
  agents: { key: string; agent: string | null; model: string | null }[];
  pick: 'first' | 'smallest' | 'person' | { command: string };
}

export type Work = { kind: 'command'; run: string } | { kind: 'steps'; steps: Step[] } | AgentWork;

export interface AgentWork {
  kind: 'agent';
  /** A key of `Project.agents`; null: the first installable agent that a worker has. */
  agent: string | null;
  model: string | null;
  /** The prompt of the phase's type. */
  role: string;
  instructions: string;
  request: string;
  /** Keys of `Project.skills`. */
  skills: string[];
  permissions: Permissions;
  /** A file below `output/` in which the agent's final answer is kept. */
  answerFile: string | null;
  /** A person reads along: the instructions are the whole prompt, and the log `text` has its words. */
  chat?: true;
  /** The parameters that the phase names. The agent sees no others. */
  params?: Params;
}

export interface Panel {
  /** What all reviewers have in common. */
  work: AgentWork;
  reviewers: { name: string; prompt: string }[];
  categories: CategoryRule[];
}

export type FileCategory = 'CODE' | 'WORKFLOW' | 'CONFIG' | 'PROMPT' | 'DOCS';

/** The first rule that matches a file gives its category. */
export interface CategoryRule {
  category: FileCategory;
  globs: string[];
}

/** How code, not a model, makes a phase's result out of other results. */
export type ReducerKind =
  /** Overlays the outputs of its last children. */
  | 'gather'
  /** Turns its reviewers' answers into a `review.json`. */
  | 'panel'
  /** Scores a batch, applies its children's repairs, and asks for more. */
  | 'items'
  /** Chooses the experts of a meeting. */
  | 'selection'
  /** Runs set-up and tests on a repository's base. */
  | 'baseline'
  /** Joins the commits of its dependencies. */
  | 'commits'
  /** An opening that asks the phase's condition. */
  | 'condition'
  /** An opening that asks it too, and then makes a child for each item. */
  | 'list'
  /** Puts each item's output in a folder of its own, and joins their commits. */
  | 'each'
  /** Chooses among its candidates. */
  | 'pick';

/** Files of another phase's output that arrive in `input/`. */
export interface InputRule {
  phase: string;
  globs: string[];
  /** Null keeps their paths; a folder's name puts them in `input/<folder>/<file name>`. */
  flattenInto: string | null;
}

export interface GateSpec {
  /** The name in results: the type, or the project's own name for it. */
  name: string;
  /** The first spelling of a built-in gate. */
  type: string;
  /** Checked against the type's schema, in their first spelling. */
  options: Record<string, unknown>;
  /** On a merge: the phases whose gate it is, if all may be skipped. It counts only if one has run. */
  owners?: string[];
}

export type EscalationStep =
  { kind: 'agent'; agent: string } | { kind: 'consultant' } | { kind: 'human' };

/** What the phase asks of an agent, itself or through its reviewers. */
export function agentWorkOf({ work, panel }: Pick<Phase, 'work' | 'panel'>): AgentWork | null {
  return work?.kind === 'agent' ? work : (panel?.work ?? null);
}

export function asWritten(phase: Phase): Phase {
  return phase.original ?? phase;
}

/** The shell lines that running the phase lets run, apart from those of its children. */
export function commandsOf(phase: Phase): string[] {
  const { when, work, demo, gates, candidates } = asWritten(phase);
  const lines = [
    when,
    work?.kind === 'command' && work.run,
    demo,
    ...gates.map(({ options }) => options.command ?? options.score),
    typeof candidates?.pick === 'object' && candidates.pick.command,
  ];
  return lines.filter((line) => typeof line === 'string');
}

/** The last part of a path id. */
export function localId(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}

/** Whether HELIX added this phase for its own purposes. */
export function isInternal(id: string): boolean {
  return localId(id).startsWith('.');
}
