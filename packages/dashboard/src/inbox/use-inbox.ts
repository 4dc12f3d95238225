import type { OpenQuestion } from '@helix/client';
import { client } from '../data/api.ts';
import { type Resource, useResource } from '../data/use-resource.ts';

export interface Inbox extends Resource<{ questions: OpenQuestion[] }> {
  count: number;
  reload: () => void;
}

/** All that needs a person. Other pages show only its count, and ask less often. */
export function useInbox(isShown: boolean): Inbox {
  const inbox = useResource('inbox', async () => ({ questions: await client.questions() }), {
    everyMs: isShown ? 2000 : 5000,
  });
  return { ...inbox, count: inbox.data?.questions.length ?? 0 };
}
