import { isDeepStrictEqual } from 'node:util';
import type { AgentAssignment, Permissions, Usage } from '@helix/model';
import type { TaskContext } from '@helix/workspace';
import { ADAPTERS } from '../adapters/registry.ts';
import type { Workdir } from '../session/adapter.ts';
import { estimateTokens, Meter, reaches } from '../session/meter.ts';
import { Transcript } from '../session/transcript.ts';
import { Watchdog } from '../session/watchdog.ts';
import type { WorkEnd } from './work.ts';

export interface SessionOptions {
  assignment: AgentAssignment;
  prompt: string;
  permissions: Permissions;
  timeoutMs: number;
  /** Its `env` holds the agent's login variables. */
  workdir: Workdir;
  quotedFiles: string[];
  chat?: boolean;
}

/** Holds one conversation with an agent of any kind, within its time and its cap. */
export async function runSession(
  { assignment, timeoutMs, ...options }: SessionOptions,
  context: Pick<TaskContext, 'log' | 'signal' | 'reportUsage'>,
): Promise<WorkEnd> {
  const { definition: agent, prices, cap } = assignment;
  const model = assignment.model ?? agent.model;
  const { idleTimeoutMs, apiKeyEnv } = agent;
  const watchdog = new Watchdog({ timeoutMs, idleTimeoutMs, signal: context.signal });
  const transcript = new Transcript(context.log, () => watchdog.toolEnded(), options.chat);

  let reported: Usage | undefined;
  function report(usage: Usage): void {
    if (isDeepStrictEqual(usage, reported)) return;
    reported = usage;
    context.reportUsage(usage);
    transcript.usage(usage);
    if (reaches(usage, cap)) watchdog.capReached();
  }

  const meter = new Meter(model, prices, report);
  try {
    const outcome = await ADAPTERS[agent.kind].run({
      ...options,
      agent,
      model,
      cap,
      apiKey: apiKeyEnv === null ? null : (options.workdir.env[apiKeyEnv] ?? null),
      transcript,
      meter,
      signal: watchdog.signal,
      resetIdleTimer: () => watchdog.resetIdleTimer(),
      finished: () => watchdog.finished(),
    });
    transcript.endText();
    // Some agents count only at their end. One that began to work has at least read its prompt.
    if (reported === undefined && !transcript.isEmpty) {
      meter.read({ tokens: [estimateTokens(options.prompt.length, 0)], final: false });
    }
    const notes = [...transcript.notes];
    return { outcome: watchdog.judge(outcome), notes, model: reported?.model ?? model };
  } finally {
    watchdog.close();
  }
}
