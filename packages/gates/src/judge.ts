import type { GateResult, GateSpec, Verdict } from '@helix/model';
import { listSome, truncate } from '@helix/text';
import { bounded } from './bounded.ts';
import { unmatched } from './file-set.ts';
import type { GateInput } from './gate-input.ts';
import type { Misconfiguration } from './gate.ts';
import { gateFor } from './registry.ts';

export type Judgement = { kind: 'judged'; verdict: Omit<Verdict, 'judged'> } | Misconfiguration;

export const MESSAGE_LENGTH = 6000;

/** Verifies the declared outputs, then runs the gates in order up to the first that fails. */
export async function judge(specs: readonly GateSpec[], input: GateInput): Promise<Judgement> {
  const { outputs } = input.phase;
  const missing = outputs.length > 0 ? unmatched(await input.files(), outputs) : [];
  const gates: GateResult[] = [];
  const verdict: Omit<Verdict, 'judged'> = { missing, gates, blame: 'own', logTail: '' };
  if (missing.length > 0) {
    input.log(`Declared outputs are missing or empty: ${listSome(missing)}\n`);
    return { kind: 'judged', verdict };
  }

  const asked: Pick<Verdict, 'question' | 'advice'> = {};
  for (const spec of specs) {
    const outcome = await gateFor(spec).check(input);
    if (outcome.kind === 'misconfigured') {
      return { kind: 'misconfigured', reason: `Gate ${spec.name}: ${outcome.reason}` };
    }
    const message = truncate(outcome.message, MESSAGE_LENGTH);
    const passed = outcome.kind === 'passed';
    const unchecked = passed && outcome.unchecked;
    const details = bounded(outcome.details);
    gates.push({ gate: spec.name, passed, ...(unchecked && { unchecked }), message, details });
    input.log(`${spec.name} ${unchecked ? 'not checked' : outcome.kind}: ${message}\n`);
    if (outcome.kind === 'failed') {
      const { blame, logTail = '' } = outcome;
      return { kind: 'judged', verdict: { ...verdict, blame, logTail } };
    }
    if (outcome.advice) asked.advice = outcome.advice;
    if (outcome.question) asked.question = `${asked.question ?? ''}\n${outcome.question}`.trim();
  }
  return { kind: 'judged', verdict: { ...verdict, ...asked } };
}
