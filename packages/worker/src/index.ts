export type { Handler, WorkerConfig } from './worker-config.ts';
export { startWorker } from './worker.ts';
export { answerBenchCalls, answerHandCalls, BenchLinkError, callBench } from '@helix/store';
export type { BenchCaller, BenchLink, BenchSession } from '@helix/store';
