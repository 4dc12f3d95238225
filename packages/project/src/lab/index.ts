// What users write for the hardware lab (lab.yaml and steps), and the evidence that it stores.
export {
  type CodeLocation,
  type Diagnosis,
  type Evidence,
  firstFailure,
  isScript,
  judgesEvidence,
  type StepResult,
  type TestCase,
  type TestTotals,
} from './evidence.ts';
export type { LineSettings } from './parts/instrument.ts';
export { type CanConfig, SLCAN_BITRATES } from './instruments/can.ts';
export type { ProbeConfig } from './instruments/probe.ts';
export { type InstrumentName, INSTRUMENTS, type StepsOf } from './instruments/registry.ts';
export {
  type BenchConfig,
  describeBench,
  devicePathsOf,
  offerOf,
  parseInventory,
} from './inventory.ts';
export { STEP_SCHEMAS, type StepAction, type StepOptions } from './step-options.ts';
export { parseStepCommand, parseStepsFile } from './steps.ts';
