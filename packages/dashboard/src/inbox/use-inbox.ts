import type { Branch, JobSummary, OpenQuestion } from '@helix/client';
import { client } from '../data/api.ts';
import { useFirst } from '../data/use-first.ts';
import { type Resource, useResource } from '../data/use-resource.ts';
import { readyBranches } from '../delivery/branch-cards.tsx';

const LATEST_JOBS = 5;

export interface Inbox {
  questions: Resource<OpenQuestion[]> & { reload: () => void };
  branches: Resource<Branch[]>;
  latest: Resource<JobSummary[]>;
  count: number;
}

/** All that needs a person. Other pages show only its count, and ask less often. */
export function useInbox(isShown: boolean): Inbox {
  const poll = { everyMs: isShown ? 2000 : 5000 };
  const questions = useResource('questions', () => client.questions(), poll);
  const latest = useResource('latest', () => client.jobs({ limit: LATEST_JOBS }), poll);
  // The API asks git about each branch, so these are read seldom, and when a job begins or ends.
  const news = latest.data?.map(({ job_id, completed_at }) => `${job_id} ${completed_at}`).join();
  const branches = useResource('branches', readyBranches, {
    everyMs: isShown ? 15_000 : 60_000,
    version: news !== useFirst(news) && news,
  });
  const count = (questions.data?.length ?? 0) + (branches.data?.length ?? 0);
  return { questions, branches, latest, count };
}
