// What the reader of a test framework consists of: rules that turn its lines into events. They keep
// no state. `TestReader` puts the events of all frameworks together in the same way.
import type { TestCase } from '@helix/project';

export type Counts = Partial<Record<TestCase['status'], number>>;

export type TestEvent =
  /** A run begins, or the next `suite` of a run that has several. */
  | { kind: 'start'; planned?: number; suite?: string }
  /** A test begins, whose result comes on a later line. */
  | { kind: 'test'; name: string }
  /** Without a name, it is the result of the test that has begun. */
  | { kind: 'result'; status: TestCase['status']; name?: string }
  /** Something has failed, which a result may have told already. */
  | { kind: 'failure' }
  /** A suite has come to its end, and may be run again. */
  | { kind: 'suite-end'; suite: string }
  /** The counts of one suite, which add up to those of the run. */
  | { kind: 'subtotal'; counts: Counts }
  | { kind: 'summary'; counts: Counts }
  /** A line of the framework that tells nothing new. A name in it is no crash. */
  | { kind: 'remark' };

export interface Rule {
  line: RegExp;
  /** For a line that other output could resemble: what the line that began the open test matches. */
  after?: RegExp;
  /** Likewise: it counts only once a run has started. */
  inRun?: true;
  event(groups: string[]): TestEvent;
}

export const REMARK = (): TestEvent => ({ kind: 'remark' });
