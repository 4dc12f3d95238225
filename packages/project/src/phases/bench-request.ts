// What a phase asks of the hardware lab.
import type { BenchRequest } from '@helix/model';
import type { RawPhase } from './raw-phase.ts';

const TEST_KEYS = ['repeat', 'min_passes', 'fatal', 'allow_fatal'] as const;

export function readBenchRequest({ type, keys }: RawPhase): BenchRequest | null {
  const { tools = [], pre_check: preChecks = [], ssh, bench, benches, steps } = keys;
  const { repeat: runs = 1, min_passes: minPasses = runs, fatal, allow_fatal: allowFatal } = keys;
  const asks =
    tools.length > 0 || preChecks.length > 0 || [ssh, bench, benches, steps].some(Boolean);
  if (type === 'approval' || !(asks || type === 'hardware-test')) return null;
  const roles = Object.entries(benches ?? {}).map(([role, { name = null, tags }]) => ({
    role,
    name,
    tags,
  }));
  const first = roles[0] ?? bench;
  return {
    name: first?.name ?? null,
    tools,
    tags: [...new Set([...(first?.tags ?? []), ...(bench?.each ?? [])])],
    each: bench?.each !== undefined,
    ssh: ssh ?? null,
    preChecks,
    ...(roles.length > 0 && { roles }),
    ...(runs > 1 && { repeat: { runs, minPasses } }),
    ...(fatal && { fatal }),
    ...(allowFatal && { allowFatal }),
  };
}

/** Reports the keys of a bench that contradict one another, or would silently do nothing. */
export function checkBenchKeys(raw: RawPhase): void {
  const { keys, location } = raw;
  if (keys.bench && keys.benches) {
    location.key('benches').error('a phase has either bench or benches. Keep one of them.');
  }
  if ((keys.min_passes ?? 1) > (keys.repeat ?? 1)) {
    location.at('min_passes').error('min_passes must be at most repeat.');
  }
  if (readBenchRequest(raw) !== null) return;
  for (const key of TEST_KEYS.filter((it) => keys[it] !== undefined)) {
    location
      .key(key)
      .error(`${key} is for a test on a bench. Give the phase "steps", "tools" or a "bench".`);
  }
}
