import type { GateSpec, Phase } from '@helix/model';
import type { GateType } from '@helix/project';
import type { GateInput } from './gate-input.ts';
import { type Gate, type GateOutcome, misconfigured } from './gate.ts';
import { adrValid } from './gates/adr-valid.ts';
import { askPerson } from './gates/ask-person.ts';
import { command } from './gates/command.ts';
import { docsComplete } from './gates/docs-complete.ts';
import { escalationDecision } from './gates/escalation-decision.ts';
import { filesCreated } from './gates/files-created.ts';
import { filesExist } from './gates/files-exist.ts';
import { grepForbidden } from './gates/grep-forbidden.ts';
import { hilPassed } from './gates/hil-passed.ts';
import { jsonSchema } from './gates/json-schema.ts';
import { listValid } from './gates/list-valid.ts';
import { pocWorking } from './gates/poc-working.ts';
import { promptsValid } from './gates/prompts-valid.ts';
import { reviewApproved } from './gates/review-approved.ts';
import { reviewPanel } from './gates/review-panel.ts';
import { reviewerVerdict } from './gates/reviewer-verdict.ts';
import { scoredItems } from './gates/scored-items.ts';
import { size } from './gates/size.ts';
import { specComplete } from './gates/spec-complete.ts';
import { syntaxCheck } from './gates/syntax-check.ts';
import { testsPass } from './gates/tests-pass.ts';
import { unchanged } from './gates/unchanged.ts';

export const GATES: { [Type in GateType]: Gate<Type> } = {
  adr_valid: adrValid,
  ask_person: askPerson,
  command,
  docs_complete: docsComplete,
  escalation_decision: escalationDecision,
  files_created: filesCreated,
  files_exist: filesExist,
  grep_forbidden: grepForbidden,
  hil_passed: hilPassed,
  json_schema: jsonSchema,
  list_valid: listValid,
  poc_working: pocWorking,
  prompts_valid: promptsValid,
  review_approved: reviewApproved,
  review_panel: reviewPanel,
  reviewer_verdict: reviewerVerdict,
  scored_items: scoredItems,
  size,
  spec_complete: specComplete,
  syntax_check: syntaxCheck,
  tests_pass: testsPass,
  unchanged,
};

/** A gate together with its options. */
export interface ConfiguredGate {
  describe(phase: Pick<Phase, 'outputs' | 'demo'>): string;
  check(input: GateInput): Promise<GateOutcome>;
}

export function gateFor({ type, options }: GateSpec): ConfiguredGate {
  const gate = Object.hasOwn(GATES, type) && (GATES[type as GateType] as Gate<GateType>);
  if (!gate) {
    const reason = `this gate-runner has no gate "${type}". Update HELIX on its machine.`;
    return { describe: () => '', check: () => Promise.resolve(misconfigured(reason)) };
  }
  // The loader has checked the options against this type's schema.
  const checked = options as never;
  return {
    describe: (phase) => gate.describe(checked, phase),
    check: (input) => gate.check(checked, input),
  };
}
