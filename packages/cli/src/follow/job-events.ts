import type { FollowOptions, HelixClient } from '@helix/client';
import type { JobEvent } from '@helix/model';

/** A job's events, typed. A newer API may also send others, which readers pass over. */
export async function* jobEvents(
  client: HelixClient,
  jobId: string,
  options: FollowOptions,
): AsyncGenerator<JobEvent> {
  for await (const { id, event_type, phase_id, timestamp, data } of client.follow(jobId, options)) {
    yield { id, name: event_type, phase: phase_id, at: Date.parse(timestamp), data } as JobEvent;
  }
}
