import { type GateResult, type GateSpec, gateStatus, type Verdict } from '@helix/model';
import { listSome, truncate } from '@helix/text';
import { bounded } from './bounded.ts';
import { unmatched } from './file-set.ts';
import type { GateInput } from './gate-input.ts';
import type { Failure, Misconfiguration, Pass } from './gate.ts';
import { gateFor } from './registry.ts';

export type Judgement = { kind: 'judged'; verdict: Omit<Verdict, 'judged'> } | Misconfiguration;

export const MESSAGE_LENGTH = 6000;
const MAX_PROOF_TESTS = 200;
const UNPROVED =
  'The change is unproved: no test fails without it and passes with it. Add a test that does.';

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

  const passes: Pass[] = [];
  const said = new Set<string>();
  for (const spec of specs) {
    const outcome = await gateFor(spec).check(input);
    if (outcome.kind === 'misconfigured') {
      return { kind: 'misconfigured', reason: `Gate ${spec.name}: ${outcome.reason}` };
    }
    const result = resultOf(spec.name, outcome, said);
    gates.push(result);
    input.log(`${spec.name} ${gateStatus(result)}: ${result.message}\n`);
    if (outcome.kind === 'failed') {
      const { blame, logTail = '' } = outcome;
      return { kind: 'judged', verdict: { ...verdict, blame, logTail } };
    }
    passes.push(outcome);
  }

  const proof = [...new Set(passes.flatMap((it) => it.proof ?? []))].slice(0, MAX_PROOF_TESTS);
  // Any of a phase's checks may prove it, so this waits for the last.
  const demanding = specs.findIndex(({ options }) => options.prove === true);
  const unproved = proof.length === 0 && gates[demanding];
  if (unproved) {
    const { gate, details } = unproved;
    input.log(`${gate} failed: ${UNPROVED}\n`);
    const failed = { gate, passed: false, message: UNPROVED, details };
    return {
      kind: 'judged',
      verdict: { ...verdict, gates: [...gates.slice(0, demanding), failed] },
    };
  }
  return {
    kind: 'judged',
    verdict: { ...verdict, ...(proof.length > 0 && { proof }), ...asksOf(passes, gates) },
  };
}

/** A reason that several checks share, such as an edit to CI, is `said` only by the first. */
function resultOf(gate: string, outcome: Pass | Failure, said: Set<string>): GateResult {
  const passed = outcome.kind === 'passed';
  const reasons = ((passed && outcome.reasons) || [])
    .map((it) => it.message)
    .filter((it) => !said.has(it));
  for (const reason of reasons) said.add(reason);
  return {
    gate,
    passed,
    ...(passed && outcome.unchecked && { unchecked: true }),
    ...(reasons.length > 0 && { doubted: true }),
    message: truncate([outcome.message, ...reasons].join('\n'), MESSAGE_LENGTH),
    details: bounded(outcome.details),
  };
}

/** All that the gates want of a person, as one question. */
function asksOf(passes: readonly Pass[], gates: readonly GateResult[]): Partial<Verdict> {
  const advice = passes.findLast((it) => it.advice)?.advice;
  const doubts = gates.filter(({ doubted }) => doubted).map(({ message }) => message);
  const question = [...doubts, ...passes.flatMap((it) => it.question ?? [])].join('\n').trim();
  const asks = { ...(advice && { advice }), ...(question && { question }) };
  const doubting = passes.filter(({ reasons }) => reasons?.length);
  if (doubting.length === 0) return asks;

  const waits = doubting.flatMap(({ reasons = [] }) => reasons.map(({ after }) => after));
  const after = (['all retries', 'a retry'] as const).find((it) => waits.includes(it));
  const edits = new Map(
    doubting.flatMap((it) => it.edits ?? []).map((it) => [`${it.file}:${it.line}`, it]),
  );
  return {
    ...asks,
    doubt: { ...(after && { after }), edits: [...edits.values()] },
    // Tests that are still red are a verdict that `rework` may send on, like any that fail.
    blame: after === 'all retries' ? 'upstream' : 'own',
    logTail: doubting[0]?.logTail ?? '',
  };
}
