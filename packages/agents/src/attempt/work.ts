import type { FailureOwner, Phase, WorkTask } from '@helix/model';
import type { Secrets, TaskContext, Workspace } from '@helix/workspace';
import type { Outcome } from '../session/adapter.ts';

export interface Attempt {
  task: WorkTask;
  context: TaskContext;
  workspace: Workspace;
}

/** What the service adds to an attempt. */
export interface PromptExtras {
  /** Markdown for an agent: how a result with these gates, the visible ones, is checked. */
  describeGates?: (phase: Pick<Phase, 'outputs' | 'gates' | 'demo'>) => string;
  /** Markdown for an agent, after its instructions. */
  guidance?: string;
  env?: Record<string, string>;
  /** What a sandbox must let it reach besides, such as the folder of a socket. */
  writable?: string[];
}

/** How a command or an agent ended, before its files are collected. */
export interface WorkEnd {
  outcome: Outcome;
  /** What to mention if the result is rejected. */
  notes: string[];
  /** The agent's own, which its result must not hold. */
  secrets?: Secrets;
  /** Whose fault a failure is. Default: `own`. */
  blame?: FailureOwner;
  /** What the agent has asked. It waits for the answer, however else it ended. */
  question?: string;
  /** The agent's closing words. */
  summary?: string;
  /** The model that did the work. */
  model?: string | null;
}
