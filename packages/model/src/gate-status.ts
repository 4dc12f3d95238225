// This file imports nothing, so the dashboard can use it too.

/** `passed` only says that a gate did not stop the phase. People are shown this. */
export function gateStatus(gate: {
  passed: boolean;
  unchecked?: true;
  doubted?: true;
}): 'passed' | 'failed' | 'not checked' | 'left to a person' {
  if (!gate.passed) return 'failed';
  if (gate.doubted) return 'left to a person';
  return gate.unchecked ? 'not checked' : 'passed';
}

/** `syntax_check not checked`, for each gate that stopped nothing and yet is no pass. */
export function caveatsOf(
  gates: readonly ({ gate: string } & Parameters<typeof gateStatus>[0])[],
): string[] {
  return gates.flatMap((it) => (it.unchecked || it.doubted ? `${it.gate} ${gateStatus(it)}` : []));
}
