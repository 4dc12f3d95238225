import { candidateCopies, EMPTY_TREE, itemCopies } from '@helix/model';

export const rivals = (count, pick = 'first') => ({
  agents: Array.from({ length: count }, (_, at) => ({
    key: `c${at + 1}`,
    agent: 'main',
    model: null,
  })),
  pick,
});

/** What a gate-runner answers to the task that prepares a phase whose condition holds. */
export function prepared({ subject }) {
  const children = subject.forEach
    ? itemCopies(subject, subject.forEach.items)
    : subject.candidates && candidateCopies(subject);
  return { kind: 'done', result: { tree: EMPTY_TREE }, children };
}
