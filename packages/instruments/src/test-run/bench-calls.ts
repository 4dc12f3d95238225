// The messages between an agent's phase-runner and the hardware-lab worker that has its bench.
// Workers of two versions may exchange them, so their kinds and fields keep their names.
import type { Hash, Result, Step, TaskResult } from '@helix/model';
import type { CommandReply } from '../steps/script-rpc.ts';

/** What an agent's runner asks of the worker that has its bench. */
export type BenchCall =
  /** Reach the bench and run the pre-checks. */
  | { kind: 'begin' }
  /** `image` is the blob of the file that the step names. */
  | { kind: 'step'; step: Step; image?: Hash }
  /** A `run` step, with the agent's `output/` as it is now. */
  | { kind: 'run'; step: Step; result: Result }
  /** Make a test run of a result, whose record is its evidence. */
  | { kind: 'trial'; result: Result }
  /** Store the logs of the agent's commands. */
  | { kind: 'records' }
  | { kind: 'teardown' };

export type BenchReply =
  | { kind: 'ok'; records?: Hash }
  | { kind: 'answer'; answer: CommandReply }
  /** `transcript` is what the steps printed. */
  | { kind: 'tried'; ending: TaskResult; succeeded: boolean; transcript: string }
  /** The attempt can't go on. After a fault, `records` has the logs of the agent's commands. */
  | { kind: 'ended'; ending: TaskResult; records?: Hash };
