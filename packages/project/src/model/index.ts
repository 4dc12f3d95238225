export * from './agent.ts';
export * from './bench.ts';
export * from './events.ts';
export * from './phase.ts';
export * from './plan.ts';
export * from './planning.ts';
export * from './report.ts';
export * from './task.ts';
