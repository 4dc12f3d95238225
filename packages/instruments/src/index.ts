// Drives the devices of a bench. docs/internals/adding-an-instrument.md has a map of the folders.
export type { BenchDevices } from './bench/bench-devices.ts';
export { openConsole } from './drivers/serial/serial-console.ts';
export { checkHealth, runChecks, tearDown } from './health/checks.ts';
export { BenchFault, benchFaultResult, BrokenStep } from './host/errors.ts';
export { type HostScan, scanHost } from './host/scan.ts';
export { Shell } from './host/shell.ts';
export { QemuBoard } from './simulators/qemu-board.ts';
export { startScope } from './simulators/scpi-scope.ts';
export { performStep, toCommandReply, withSentFile } from './steps/perform-step.ts';
export type { CommandReply } from './steps/script-rpc.ts';
export type { BenchCall, BenchReply } from './test-run/bench-calls.ts';
export { BenchConnection } from './test-run/bench-connection.ts';
export { isRecord, recordsUnder, storeRecords } from './test-run/records.ts';
export { testPlanOf } from './test-run/test-plan.ts';
export { runTest } from './test-run/test-run.ts';
