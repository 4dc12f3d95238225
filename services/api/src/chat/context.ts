import type { ChatRequest } from '@helix/client';
import type { Call } from '../web/route.ts';
import type { Completion } from './completion.ts';
import type { Message } from './messages.ts';
import type { ChatFile } from './record.ts';

/** One message of a user, and the reply that it is getting. */
export interface ChatRequestContext extends Call<ChatRequest> {
  /** The user's message is the last. */
  messages: Message[];
  reply: Completion;
  /** Names the chat. */
  key: string;
  chat: ChatFile;
  /** When the reply has to end. */
  deadline: number;
}

/** A link to the job's page on the dashboard. */
export function linkTo({ api, request }: ChatRequestContext, jobId: string): string {
  const scheme = request.get('x-forwarded-proto') === 'https' ? 'https' : 'http';
  const origin = api.settings.publicUrl ?? `${scheme}://${request.get('host')}`;
  return `[${jobId}](${origin}/ui/jobs/${jobId})`;
}
