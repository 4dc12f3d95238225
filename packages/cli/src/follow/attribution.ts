import type { JobEvent } from '@helix/model';

/** Puts the event's phase before each line, so that no text can pass for another phase's. */
export function attribute({ phase }: JobEvent, text: string): string[] {
  const lines = text.trimEnd().split(/\r\n|[\r\n]/);
  return phase === null ? lines : lines.map((line) => `[${phase}] ${line}`);
}
