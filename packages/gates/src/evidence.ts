import type { Evidence } from '@helix/project';
import type { GateInput } from './gate-input.ts';
import { fail, type Failure, type Misconfiguration, misconfigured } from './gate.ts';

/** What the worker recorded, or why there is nothing to judge. */
export async function readEvidence(
  input: GateInput,
): Promise<Evidence | Failure | Misconfiguration> {
  const bytes = await input.evidence();
  const evidence = bytes && (JSON.parse(bytes.toString()) as Evidence);
  if (evidence && evidence.format !== 1) {
    return misconfigured('its evidence is of a newer format. Update HELIX on this machine.');
  }
  if (evidence?.source) return evidence;
  if (!evidence) {
    return fail(
      'There is no evidence: HELIX records it by running the demo or the steps once an attempt ' +
        'has ended. With a bench, `helix lab try` rehearses that.',
    );
  }
  return fail(
    'HELIX ran nothing, so there is no evidence; a report is none. ' +
      'Write output/steps.yaml or output/demo.sh, or give the phase "steps", "run" or "demo".',
  );
}
