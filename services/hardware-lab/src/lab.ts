// Reads the worker's inventory, and derives from it the pool and the benches that the worker
// offers.
import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { type BenchOffer, digest } from '@helix/model';
import {
  type BenchConfig,
  formatProblem,
  offerOf,
  parseInventory,
  type Settings,
  SettingsError,
} from '@helix/project';

/** What this worker can reach. */
export interface Lab {
  /** Workers with the same inventory share it. */
  pool: string;
  offers: BenchOffer[];
  /** Those of the inventory, by name. */
  benches: Map<string, BenchConfig>;
}

/**
 * `host` is the name by which others reach this machine. A phase that names it under `ssh` must get
 * these benches, or it would use their boards without a lease.
 */
export function readLab(
  { lab: file, limits }: Pick<Settings, 'lab' | 'limits'>,
  host: string | null,
): Lab {
  if (file === null) {
    const name = host ?? hostname();
    const offers = [{ name, tools: null, tags: [], host }];
    return { pool: poolName(name), offers, benches: new Map() };
  }
  const { benches, problems } = parseInventory(readBytes(file), file, limits);
  if (problems.length > 0) throw new SettingsError(problems.map(formatProblem).join('\n'));
  const names = benches.map(({ name }) => name).sort();
  return {
    pool: poolName(names.length === 1 ? `${names[0]}` : `${names[0]}.${digest(names).slice(0, 6)}`),
    offers: benches.map(offerOf).map((offer) => ({ ...offer, host: offer.host ?? host })),
    benches: new Map(benches.map((bench) => [bench.name, bench])),
  };
}

function poolName(name: string): string {
  return `hardware-lab.${name.replace(/[^\w.-]/g, '-')}`;
}

function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SettingsError(
      `HELIX_LAB names ${file}, which can't be read (${code}). \`helix lab scan\` drafts one.`,
    );
  }
}
