// What users write for the hardware lab (lab.yaml and steps), and the evidence that it stores.
export {
  type CodeLocation,
  type Diagnosis,
  type Evidence,
  firstFailure,
  isScript,
  judgesEvidence,
  LOG_STEP,
  type StepResult,
  type TestCase,
  type TestTotals,
} from './evidence.ts';
export {
  describeDiagnosis,
  describeFailure,
  describeLocation,
  describePassRate,
} from './diagnosis-text.ts';
export { readElf } from './elf.ts';
export type { CanopenType } from './parts/canopen-step.ts';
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
export { fileOf, parseStepCommand, parseStepsFile, withFile } from './steps.ts';
// For the drivers, which word their errors and read users' patterns as the loader does.
export { suggest } from '../documents/did-you-mean.ts';
export { toRegExp } from '../schema/scalars.ts';
