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
      // Tests that are red on the base and name something that the sandbox hides need a person, not an agent.
      const advises = warnings.length > 0 && note.includes('\n');
      return advises
        ? { ...ending, result: { ...ending.result, obstacle: noted(warnings.join('\n')) } }
        : ending;
    }
    default:
      return ending;
  }
}
