export { checkFolder, checkResult } from './check.ts';
export { describeGates } from './describe-gates.ts';
export { readItemList } from './gates/list-valid.ts';
export { runBaseline } from './run-baseline.ts';
export { repairItems } from './items/repair-items.ts';
export { runPanel } from './panel/run-panel.ts';
