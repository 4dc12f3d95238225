export { decide } from './decide.ts';
export { forecast, type Forecast } from './forecast.ts';
export type * from './state/inputs.ts';
export type * from './state/records.ts';
export { openTasks, restoreJob, restoreState, type OpenTask, type StoredJob } from './restore.ts';
export { addSpend, NO_SPEND, spendOf } from './state/spend.ts';
export { emptyShared, type State } from './state/state.ts';
export type { ChangeSet, Delivery, JobChanges } from './state/transaction.ts';
export { answersTo, attemptInQuestion } from './lifecycle/human-decisions.ts';
