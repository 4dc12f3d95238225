export * from './chat.ts';
export * from './costs.ts';
export * from './live.ts';
export * from './job.ts';
export * from './requests.ts';
export * from './submission.ts';
export * from './system.ts';
export * from './operations.ts';
