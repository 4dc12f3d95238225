import { compare } from '../comparison.ts';
import type { Options } from '../workload.ts';

export default function chain(options: Options) {
  return compare({ kind: 'chain', steps: options.size(200), gated: false }, options, {
    bullmqAtMost: 1.35,
    temporalAtLeast: 5,
  });
}
