import type { FileCategory } from '@helix/model';
import type { ChangeType } from '@helix/project';
import { truncate } from '@helix/text';
import { readAnswer, type VerdictWord } from './answer.ts';
import type { Change } from './change.ts';

export const REVIEW_FILE = 'review.json';

/** The worst first. */
const VERDICTS = ['fail', 'inconclusive', 'warn', 'pass'] as const;
const FINDINGS_LENGTH = 20_000;
const MESSAGE_LENGTH = 1000;

type PanelVerdict = (typeof VERDICTS)[number];

const MEANINGS: Record<VerdictWord, PanelVerdict> = {
  PASS: 'pass',
  WARN: 'warn',
  CRITICAL_FAIL: 'fail',
};

/** `status` is what the gate `review_approved` reads. */
const STATUSES = {
  fail: 'changes_requested',
  inconclusive: 'inconclusive',
  warn: 'approved',
  pass: 'approved',
} as const;

/** What came back from one reviewer: its answer, or why there is none. */
export type Reply = { name: string; model: string | null } & (
  { answer: string } | { error: string }
);

interface Opinion {
  name: string;
  model: string | null;
  verdict: PanelVerdict;
  /** The reviewer's own word, before any lowering. */
  answered: VerdictWord | null;
  message: string;
  findings: string;
}

/** The content of `review.json`. */
export interface Review {
  status: (typeof STATUSES)[PanelVerdict];
  verdict: PanelVerdict;
  change_type: ChangeType;
  notes: string[];
  feedback: string[];
  reviewers: Opinion[];
  files: { path: string; category: FileCategory }[];
}

export function reviewOf(change: Change, replies: readonly Reply[]): Review {
  const reviewers = replies.map(opinionOf);
  const lowered = change.type === 'DOCS' ? reviewers.filter((it) => it.verdict === 'fail') : [];
  for (const opinion of lowered) opinion.verdict = 'warn';
  const worstFirst = VERDICTS.flatMap((word) => reviewers.filter((it) => it.verdict === word));
  const verdict = worstFirst[0]?.verdict ?? 'inconclusive';
  return {
    status: STATUSES[verdict],
    verdict,
    change_type: change.type,
    notes: lowered.map(
      ({ name }) => `${name}: CRITICAL_FAIL was lowered to WARN, since the change is DOCS-only.`,
    ),
    feedback: worstFirst
      .filter((it) => it.verdict !== 'pass')
      .map((it) => `${it.name} (${it.verdict}): ${it.message}`),
    reviewers,
    files: change.files.map(({ path, category }) => ({ path, category })),
  };
}

function opinionOf(reply: Reply): Opinion {
  const { name, model } = reply;
  const doubt = { name, model, verdict: 'inconclusive', answered: null } as const;
  if ('error' in reply) return { ...doubt, message: reply.error, findings: '' };
  const findings = truncate(reply.answer.trim(), FINDINGS_LENGTH);
  const answer = readAnswer(reply.answer);
  if (answer.kind === 'inconclusive') return { ...doubt, message: answer.reason, findings };
  const message = truncate(answer.message, MESSAGE_LENGTH);
  return { name, model, verdict: MEANINGS[answer.word], answered: answer.word, message, findings };
}
