import type { TaskResult } from '@helix/model';

/** Adds to a failure what the sandbox has said of its commands. The longest note names the most. */
export function withSandboxNote(ending: TaskResult, notes: readonly string[]): TaskResult {
  const [note] = notes.toSorted((a, b) => b.length - a.length);
  if (note === undefined) return ending;
  const noted = (message: string): string => `${message.trimEnd()}\n${note}`;
  switch (ending.kind) {
    case 'rejected':
      return {
        ...ending,
        feedback: { ...ending.feedback, message: noted(ending.feedback.message) },
      };
    case 'misconfigured':
      return { ...ending, reason: noted(ending.reason) };
    case 'checked': {
      const gates = ending.verdict.gates.map((gate) =>
        gate.passed ? gate : { ...gate, message: noted(gate.message) },
      );
      return { ...ending, verdict: { ...ending.verdict, gates } };
    }
    case 'done': {
      const { obstacle, warnings = [] } = ending.result;
      if (obstacle !== undefined)
        return { ...ending, result: { ...ending.result, obstacle: noted(obstacle) } };
      // Such as that tests are red on the base. Only a note with advice is worth another warning.
      const advises = warnings.length > 0 && note.includes('\n');
      return advises
        ? { ...ending, result: { ...ending.result, warnings: [...warnings, note] } }
        : ending;
    }
    default:
      return ending;
  }
}
