import type { Feedback } from '@helix/model';
import { fenced } from '@helix/text';
import { join, list, section } from './markdown.ts';

export const RETRY_FILE = 'RETRY_CONTEXT.md';

/** The text of `RETRY_CONTEXT.md`: why the phase's last result was not accepted. */
export function retryContext(feedback: Feedback, phaseId: string): string {
  const { gate, message, details, logTail, notes, advice } = feedback;
  const hasDetails = Object.keys(details).length > 0;
  return `${join([
    '# Why the last attempt was not accepted',
    feedback.phase !== phaseId && `The later phase "${feedback.phase}" sent this work back.`,
    gate !== null && `The gate \`${gate}\` failed:`,
    message,
    section('What to do about it', ...advice),
    section('Details', hasDetails && fenced(JSON.stringify(details, null, 2), 'json')),
    section('Also noticed', list(notes)),
    section('The end of the log', logTail.trim() !== '' && fenced(logTail)),
  ])}\n`;
}
