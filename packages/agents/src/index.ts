export { finishAttempt, doWork, leaveRetryContext, runAttempt } from './attempt/attempt.ts';
export type { Attempt, PromptExtras, WorkEnd } from './attempt/work.ts';
export { installedAgents, type Probe, probeAgent } from './adapters/probe.ts';
