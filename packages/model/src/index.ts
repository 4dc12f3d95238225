// The records that every part of HELIX exchanges. Most are stored, and `Phase` is hashed into cache
// keys, so a field is never renamed: see docs/internals/stored-formats.md.
export * from './agent.ts';
export * from './bench.ts';
export * from './checkpoint.ts';
export * from './child-phase.ts';
export * from './clocks.ts';
export type * from './commit.ts';
export type * from './destination.ts';
export * from './digest.ts';
export * from './events.ts';
export * from './forge-setting.ts';
export * from './gate-status.ts';
export * from './order.ts';
export * from './params.ts';
export * from './phase.ts';
export * from './plan.ts';
export * from './planning.ts';
export * from './result.ts';
export * from './task.ts';
export * from './traits.ts';
export * from './sandbox.ts';
