import type { GateResult, GateSpec, Verdict } from '@helix/model';
import { bounded } from './bounded.ts';
import { unmatched } from './file-set.ts';
import type { Misconfiguration } from './gate.ts';
import { gateFor } from './registry.ts';
import type { Submission } from './submission.ts';
import { listed, shortened } from './wording.ts';

export type Judgement = { kind: 'judged'; verdict: Omit<Verdict, 'judged'> } | Misconfiguration;

export const MESSAGE_LENGTH = 6000;

/** Verifies the declared outputs, then runs the gates in order up to the first that fails. */
export async function judge(
  specs: readonly GateSpec[],
  submission: Submission,
): Promise<Judgement> {
  const { outputs } = submission.phase;
  const missing = outputs.length > 0 ? unmatched(await submission.files(), outputs) : [];
  const gates: GateResult[] = [];
  const verdict: Omit<Verdict, 'judged'> = { missing, gates, blame: 'own', logTail: '' };
  if (missing.length > 0) {
    submission.log(`Declared outputs are missing or empty: ${listed(missing)}\n`);
    return { kind: 'judged', verdict };
  }

  const asked: Pick<Verdict, 'question' | 'advice'> = {};
  for (const spec of specs) {
    const finding = await gateFor(spec).check(submission);
    if (finding.kind === 'misconfigured') {
      return { kind: 'misconfigured', reason: `Gate ${spec.name}: ${finding.reason}` };
    }
    const message = shortened(finding.message, MESSAGE_LENGTH);
    const passed = finding.kind === 'passed';
    const unchecked = passed && finding.unchecked;
    const details = bounded(finding.details);
    gates.push({ gate: spec.name, passed, ...(unchecked && { unchecked }), message, details });
    submission.log(`${spec.name} ${unchecked ? 'not checked' : finding.kind}: ${message}\n`);
    if (finding.kind === 'failed') {
      const { blame, logTail = '' } = finding;
      return { kind: 'judged', verdict: { ...verdict, blame, logTail } };
    }
    if (finding.advice) asked.advice = finding.advice;
    if (finding.question) asked.question = `${asked.question ?? ''}\n${finding.question}`.trim();
  }
  return { kind: 'judged', verdict: { ...verdict, ...asked } };
}
