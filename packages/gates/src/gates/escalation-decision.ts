import type { Advice } from '@helix/model';
import * as z from 'zod';
import { inBackticks, itemized } from '../format.ts';
import { type Details, fail, type Gate, pass } from '../gate.ts';
import { readNamedData, statusWord } from '../parsing/data-file.ts';

const FILE = 'decision.json';
const HINTS_LENGTH = 8000;

interface Decision extends Details {
  action: 'retry' | 'hand_over';
  hints?: string | null;
  model?: string | null;
  skills?: string[] | null;
  fresh_start?: boolean | null;
}

function decisionSchema(skills: readonly string[]): z.ZodType<Decision> {
  const allowed = skills.length > 0 ? `one of ${skills.join(', ')}` : 'left out: there are none';
  return z.strictObject(
    {
      action: z.preprocess(
        statusWord,
        z.enum(['retry', 'hand_over'], { error: 'must be "retry" or "hand_over"' }),
      ),
      hints: z
        .union([z.string(), z.array(z.string())], { error: 'must be text' })
        .transform((hints) => [hints].flat().join('\n').trim())
        .pipe(z.string().max(HINTS_LENGTH, `must have at most ${HINTS_LENGTH} characters`))
        .nullish(),
      // The name ends up among an agent's arguments, so it must not look like an option.
      model: z
        .string()
        .trim()
        .regex(/^(?:\w[\w.:/@[\]-]{0,199})?$/, "must be a model's name")
        .nullish(),
      skills: z
        .array(z.string().refine((it) => skills.includes(it), `must be ${allowed}`))
        .nullish(),
      fresh_start: z.boolean('must be true or false').nullish(),
    },
    {
      error: (issue) =>
        issue.code === 'unrecognized_keys'
          ? `can't set ${issue.keys.join(', ')}. Only a person may change the gates or the spec: hand over if that is needed`
          : 'must be a JSON object',
    },
  );
}

export const escalationDecision: Gate<'escalation_decision'> = {
  describe({ skills }) {
    return `Write your decision to \`output/${FILE}\`: a JSON object with no keys but these.

- \`action\`: \`"retry"\`, or \`"hand_over"\` if a person is needed, as for any change to the gates or the spec.
- \`hints\` (optional): text that says what to do differently, or what the person must decide.
- \`model\` (optional): the name of another model for the next attempts.
- \`skills\` (optional): a list of skills to add, out of: ${inBackticks(skills) || 'none'}.
- \`fresh_start\` (optional): \`true\` to throw the work so far away.`;
  },

  async check({ skills }, input) {
    const remedy = 'Write {"action": "retry", "hints": "…"} or {"action": "hand_over"}.';
    const data = await readNamedData(await input.written(), FILE, input, remedy);
    if (data.kind === 'failed') return data;
    const { data: decision, error } = decisionSchema(skills).safeParse(data.value);
    if (!decision) {
      const errors = error.issues.map(
        ({ path, message }) => `${data.placeOf(path)} ${path.join('.') || 'a decision'} ${message}`,
      );
      return fail(itemized('The decision is not valid:', errors), { errors });
    }
    const advice: Advice = {
      handOver: decision.action === 'hand_over',
      hints: decision.hints ?? '',
      model: decision.model || null,
      skills: [...new Set(decision.skills)],
      freshStart: decision.fresh_start ?? false,
    };
    const message = advice.handOver ? 'The decision is to hand over.' : 'The decision is to retry.';
    return { ...pass(message, decision), advice };
  },
};
