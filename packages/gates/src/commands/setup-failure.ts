import type { GateInput, SetupFailure } from '../gate-input.ts';
import { fail, type Failure, type Misconfiguration, misconfigured } from '../gate.ts';
import { missingProgramIn, someScriptNames } from './missing-program.ts';
import { feedbackTail } from './redact-hidden.ts';

/** Set-up reads the attempt's manifests, so the attempt answers for all but a missing tool. */
export async function explainSetupFailure(
  failure: SetupFailure,
  input: GateInput,
): Promise<Failure | Misconfiguration> {
  const program = missingProgramIn(failure.output);
  const message = program ? `${failure.message} Not found: ${program}.` : failure.message;
  if (failure.misconfigured) {
    const isSetupsOwn = !program || failure.command?.split(/\s+/).includes(program);
    if (isSetupsOwn || !(await someScriptNames(program, await input.written()))) {
      return misconfigured(message);
    }
  }
  return { ...fail(message), logTail: await feedbackTail(failure.output, input) };
}
