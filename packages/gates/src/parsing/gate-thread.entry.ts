import { serveThread } from '@helix/workspace';
import { JOBS } from './thread-jobs.ts';

serveThread(({ name, input }: { name: keyof typeof JOBS; input: never }, calls) =>
  JOBS[name](input, calls),
);
