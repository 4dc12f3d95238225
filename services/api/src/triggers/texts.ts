// What a label trigger writes: tasks for the agent, and comments for people.
import { fenced, inlineCode, listSome, truncate, truncateMiddle } from '@helix/text';
import type { ChangeRequest, Comment, FailedCheck, LineComment } from '../forge/forge.ts';
import type { OpenQuestion } from './issue-jobs.ts';

const QUOTED_CHARACTERS = 6000;
/** A forge's hunk ends at the line that the comment is about. */
const HUNK_LINES = 6;
const REPLY = 'A reply here by someone with write access';

export interface Feedback {
  review: (ChangeRequest & { lines: LineComment[] }) | null;
  checks: FailedCheck[];
}

export function issueTask({ title, body }: { title: string; body: string }): string {
  return paragraphs(title, body);
}

export function feedbackTask({ review, checks }: Feedback): string {
  const names = listSome(
    checks.map(({ name }) => name.replace(/\s+/g, ' ')),
    3,
  );
  const parts = [review && `the review by ${review.author}`, names && `the failure of ${names}`];
  return paragraphs(
    `Address ${parts.filter(Boolean).join(' and ')}`,
    review?.body,
    ...(review?.lines ?? []).map(({ path, line, hunk, body }) =>
      paragraphs(
        `About ${path}${line === null ? '' : `, line ${line}`}:`,
        hunk && fenced(hunk.split('\n').slice(-HUNK_LINES).join('\n'), 'diff'),
        body,
      ),
    ),
    ...checks.map(({ name, description, url }) =>
      paragraphs(
        `The check "${name}" failed on the pull request.${url ? ` Its page is ${url}` : ''}`,
        description && fenced(truncate(description, QUOTED_CHARACTERS)),
      ),
    ),
  );
}

export function replyText(replies: Comment[]): string {
  return paragraphs(...replies.map(({ body }) => body));
}

export function withReplies(task: string, replies: Comment[]): string {
  return paragraphs(task, ...replies.map(({ author, body }) => `${author} adds:\n\n${body}`));
}

export function labelRefusal(label: string, cause: 'labeller' | 'edited'): string {
  const why = {
    labeller: "it can't confirm that whoever added the label has write access",
    edited:
      "it has changed since it was labelled, and its author's write access can't be confirmed",
  };
  return (
    `HELIX has not started on this issue: ${why[cause]}. Someone with write access can read it, ` +
    `and then remove the label ${inlineCode(label)} and add it again.`
  );
}

export function questionComment({ jobId, kind, message }: OpenQuestion): string {
  const status = inlineCode(`helix status ${jobId}`);
  const [headline, remedy] = {
    question: ['The agent has a question:', `${REPLY} answers it.`],
    escalation: ['The agent is stuck:', `${REPLY} has it try again with that advice.`],
    approval: [
      'The work needs an approval:',
      `${inlineCode(`helix approve ${jobId}`)} gives it. ${REPLY} goes to the agent, and approves nothing.`,
    ],
    other: ['The job waits for whoever runs HELIX:', `${status} says how to go on.`],
  }[kind];
  return paragraphs(headline, quoted(message), remedy);
}

export function failureComment(jobId: string, reason: string): string {
  const remedy = `${REPLY} starts another job, which is given that reply.`;
  return paragraphs(`HELIX's job ${inlineCode(jobId)} did not finish:`, quoted(reason), remedy);
}

export function limitComment(followUps: number): string {
  return (
    `HELIX has followed up ${followUps} times on this pull request, and more is asked for. ` +
    `Should it go on? ${REPLY} lets it, and is given to the agent.`
  );
}

/** In a code block, an agent's text can hold no image, link or markup. */
function quoted(text: string): string {
  return fenced(truncateMiddle(text, QUOTED_CHARACTERS, '\n…\n'));
}

function paragraphs(...texts: (string | undefined)[]): string {
  return texts.flatMap((text) => text?.replaceAll('\r\n', '\n').trim() || []).join('\n\n');
}
