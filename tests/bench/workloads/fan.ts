import { compare } from '../comparison.ts';
import type { Options } from '../workload.ts';

export default function fan(options: Options) {
  return compare({ kind: 'fan', steps: options.size(500), gated: false }, options, {
    bullmqAtMost: 1.6,
    temporalAtLeast: 2,
  });
}
