/** The answer to whether a task can have something that it needs. */
export type Availability<T> = { kind: 'met'; value: T } | Unmet;

export type Unmet =
  /** Not now. The reason is null when the only cause is that others are using it. */
  | { kind: 'held'; reason: string | null }
  | { kind: 'spent'; reason: string }
  | { kind: 'impossible'; reason: string };

export const BUSY: Unmet = { kind: 'held', reason: null };

export function met<T>(value: T): Availability<T> {
  return { kind: 'met', value };
}

export function held(reason: string): Unmet {
  return { kind: 'held', reason };
}
