import type { Agent, Budget, Price } from './agent.ts';
import type { Commit } from './commit.ts';
import type { Destination } from './destination.ts';
import type { Hash } from './digest.ts';
import type { Param } from './params.ts';
import type { ParamValue, Phase } from './phase.ts';
import type { Sandbox, SandboxPolicy } from './sandbox.ts';

/** A checked, frozen project: plain JSON in which every file is named by its hash. */
export interface Plan {
  name: string;
  /** The first line of its task or request. A job that has none goes by `name`. */
  title?: string;
  description: string;
  maxParallel: number | null;
  failFast: boolean;
  budget: Budget | null;
  notify: Notify[];
  sandbox?: SandboxPolicy;
  /** By `Project.folder`: the project itself under `''`, and each sub-project. */
  projects: Record<string, Project>;
  /** In file order. */
  phases: Phase[];
  /** If `phases` is only a selection: the ids of all the project's phases, in file order. */
  outline?: string[];
  /** It can't be run without a request. */
  needsRequest?: true;
  /** What the project declares. One that is only checked may lack the value of a required one. */
  params?: (Param & { value?: ParamValue })[];
}

/** What all phases of one project or sub-project have in common. */
export interface Project extends ProjectFiles {
  agents: Record<string, Agent>;
  /** `config.agent`: who advises on a phase that has no agent of its own. */
  defaultAgent: string | null;
  /** By model name. */
  prices: Record<string, Price>;
  /** Every skill that a phase may be given, shipped ones included: name to tree. */
  skills: Record<string, Hash>;
}

/** The part of a project that travels with every task, and so stays small. */
export interface ProjectFiles {
  name: string;
  /** From the root project: `''`, or `sub-projects/<id>`. */
  folder: string;
  /** The shared files that attempts see. */
  shared: Hash;
  /** The shared files that only gates see. */
  hidden: Hash;
  /** Null: detect it from the tree. */
  setup: Setup | null;
  /** What the project asks for; null if it does not say. In a task: what confines it, if anything. */
  sandbox: Sandbox | false | null;
  repo: Repo | null;
  /** A blob with what is needed to check a generated plan; null if no phase generates one. */
  rules: Hash | null;
  /** The secrets that any of its phases names. Files can carry one to a phase that does not. */
  secrets?: string[];
  /** Globs of the repository's tests and their data. By default they are detected. */
  tests?: string[];
}

export type Notify =
  { kind: 'webhook'; url: string; secretEnv: string | null } | { kind: 'command'; run: string };

export interface Setup {
  /** Null: detect the command from the tree. */
  run: string | null;
  /** Globs of the files that decide what `run` makes. */
  key: string[];
  /** A tree of files that the repository ignores but the code needs, such as `.env`. */
  copy: Hash;
}

export interface Repo extends Destination {
  /** Where the result's branch goes: a path on the API's machine, or a URL. */
  source: string;
  base: Commit;
  /** The remote to push the branch to, if the project asks for that. */
  push: string | null;
  /** A tree of the base's files that gates see and attempts don't. */
  hidden?: Hash;
  /** With `hidden`: the base and its history without those files, for an attempt's own git. */
  visibleBase?: Commit;
  /** A blob with what the base has changed since it left another branch. Reviews cover that too. */
  since?: Hash;
}
