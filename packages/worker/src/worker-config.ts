import type { ServiceName } from '@helix/engine';
import type { BenchOffer, Task, TaskResult } from '@helix/model';
import type { TaskContext } from '@helix/workspace';

/** A thrown error counts as an interruption, and the task is delivered again. */
export type Handler<T extends Task> = (task: T, context: TaskContext) => Promise<TaskResult>;

export type Handlers = { [Kind in Task['kind']]?: Handler<Extract<Task, { kind: Kind }>> };

/** What a service's worker can do. Workers of one pool must be able to do the same. */
export interface WorkerConfig {
  service: ServiceName;
  pool: string;
  /** Default: the `concurrency` setting. */
  slots?: number;
  agents?: string[];
  benches?: BenchOffer[];
  handlers: Handlers;
}
