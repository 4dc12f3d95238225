export { decide } from './decide.ts';
export { forecast, type Forecast } from './forecast.ts';
export type * from './inputs.ts';
export type * from './records.ts';
export { openTasks, restoreJob, restoreState, type OpenTask, type StoredJob } from './restore.ts';
export { addSpend, NO_SPEND, spendOf } from './spend.ts';
export { emptyShared, type State } from './state.ts';
export type { ChangeSet, Delivery, JobChanges } from './turn.ts';
