import { isDeepStrictEqual } from 'node:util';
import {
  type AgentAssignment,
  type McpServer,
  type Permissions,
  reportsModel,
  type Usage,
} from '@helix/model';
import type { TaskContext } from '@helix/workspace';
import { ADAPTERS } from '../adapters/registry.ts';
import type { Outcome, Workdir } from '../session/adapter.ts';
import { outcomeOfNotice } from '../session/api-failure.ts';
import { estimateTokens, Meter, reaches } from '../session/meter.ts';
import { Transcript } from '../session/transcript.ts';
import { Watchdog } from '../session/watchdog.ts';
import type { Dialogue } from './dialogue.ts';
import type { WorkEnd } from './work.ts';

export interface SessionOptions {
  assignment: AgentAssignment;
  dialogue: Pick<Dialogue, 'history' | 'prompt' | 'dropIfStuck'>;
  permissions: Permissions;
  timeoutMs: number;
  /** Its `env` holds the agent's login variables. */
  workdir: Workdir;
  quotedFiles: string[];
  mcp: Record<string, McpServer>;
  chat?: boolean;
}

/** Has an agent of any kind work, within its time and its cap. */
export async function runSession(
  { assignment, dialogue, timeoutMs, ...options }: SessionOptions,
  context: Pick<TaskContext, 'log' | 'signal' | 'reportUsage'>,
): Promise<WorkEnd> {
  const { definition: agent, prices, cap } = assignment;
  const model = assignment.model ?? agent.model;
  const { idleTimeoutMs, apiKeyEnv } = agent;
  const watchdog = new Watchdog({ timeoutMs, idleTimeoutMs, signal: context.signal });
  const newTranscript = (): Transcript =>
    new Transcript(context.log, () => watchdog.stopIfCapped(), options.chat);
  let transcript = newTranscript();

  let reported: Usage | undefined;
  function report(usage: Usage): void {
    if (isDeepStrictEqual(usage, reported)) return;
    reported = usage;
    context.reportUsage(usage);
    transcript.usage(usage);
    if (reaches(usage, cap)) watchdog.capReached();
    const reason = missingPrice(assignment, usage);
    if (reason !== null) watchdog.halt({ kind: 'misconfigured', reason });
  }
  const meter = new Meter(model, prices, report);

  async function converse(): Promise<Outcome> {
    const prompt = await dialogue.prompt(transcript);
    const outcome = await ADAPTERS[agent.kind].run({
      ...options,
      agent,
      model,
      prompt,
      history: dialogue.history,
      cap,
      apiKey: apiKeyEnv === null ? null : (options.workdir.env[apiKeyEnv] ?? null),
      transcript,
      meter,
      signal: watchdog.signal,
      resetIdleTimer: () => watchdog.resetIdleTimer(),
      stopIfCapped: () => watchdog.stopIfCapped(),
      finished: () => watchdog.finished(),
    });
    transcript.endText();
    // Some agents count only at their end. One that began to work has at least read its prompt.
    if (!meter.hasReading && !transcript.isEmpty) {
      meter.read({ tokens: [estimateTokens(prompt.length, 0)], final: false });
    }
    const isFree = outcome.kind === 'done' && meter.hasUsedNothing && !transcript.hasCalls;
    return watchdog.judge((isFree && outcomeOfNotice(outcome.answer)) || outcome);
  }

  try {
    let outcome = await converse();
    if (!watchdog.signal.aborted && dialogue.dropIfStuck(outcome)) {
      transcript = newTranscript();
      meter.carryOver();
      watchdog.began();
      outcome = await converse();
    }
    return { outcome, notes: [...transcript.notes], model: reported?.model ?? model };
  } finally {
    watchdog.close();
  }
}

/** Only its first reply shows which model an agent's program has chosen. */
function missingPrice({ definition, model, cap }: AgentAssignment, usage: Usage): string | null {
  const hasChosen =
    (model ?? definition.model) === null &&
    definition.kind !== 'claude-code' &&
    reportsModel(definition);
  const isUnpriced = usage.usd === null && usage.model !== null && usage.atLeast;
  if (!hasChosen || !isUnpriced || cap?.usd === undefined || cap.isDefault) return null;
  return (
    `A budget in dollars can't be kept, since it uses "${usage.model}", which has no price. ` +
    'Give the budget in tokens, or add the model to "prices" where the agent is set up.'
  );
}
