// Reads lab.yaml, the list of a lab's benches. Each instrument adds its own keys to a bench.
import * as z from 'zod';
import type { BenchOffer } from '@helix/model';
import { parseDocument } from '../documents/document.ts';
import type { DocumentLimits } from '../documents/errors.ts';
import { type Problem, quote } from '../documents/problem.ts';
import { SourceLocation } from '../documents/source-location.ts';
import { preCheck, ssh } from '../schema/bench-keys.ts';
import { list, mapping, words } from '../schema/collections.ts';
import { text, word } from '../schema/scalars.ts';
import { allOf, INSTRUMENTS } from './instruments/registry.ts';
import { named } from './parts/instrument.ts';
import { checkStrictly, label } from './parts/values.ts';

const bench = mapping({
  name: label,
  tags: words.default([]),
  /** Unset: what the bench's instruments provide. */
  tools: words.optional(),
  ssh: ssh.optional(),
  ...allOf('inventory'),
  health_check: list(preCheck).default([]),
  /** A shell command that succeeds if the firmware is why a device was lost. */
  crash_check: word.optional(),
  teardown: word.optional(),
  env: named(text).default({}),
});

export const INVENTORY = mapping({
  benches: z
    .array(bench, { error: 'must be a list of benches' })
    .min(1, { error: 'needs a bench' }),
});

export type BenchConfig = z.output<typeof bench>;

/** A bench with every default, for a machine that no inventory describes. */
export function describeBench(keys: Record<string, unknown>): BenchConfig {
  return bench.parse(keys);
}

/** Reads a `lab.yaml`. If there are problems, there are no benches. */
export function parseInventory(
  content: string | Uint8Array,
  file: string,
  limits: DocumentLimits,
): { benches: BenchConfig[]; problems: Problem[] } {
  const document = parseDocument(content, file, limits, { keepSpelling: true });
  const { problems } = document;
  if (problems.length > 0) return { benches: [], problems };
  const location = new SourceLocation(document, problems);
  const benches = checkStrictly(INVENTORY, document.value ?? {}, location, 'lab')?.benches ?? [];
  reportClashes(benches, location.at('benches'));
  return { benches: problems.length > 0 ? [] : benches, problems };
}

/** What a worker tells the scheduler about a bench. */
export function offerOf(bench: BenchConfig): BenchOffer {
  const { name, tags, ssh } = bench;
  const offer = { name, tools: bench.tools ?? toolsOf(bench), tags, host: ssh?.host ?? null };
  return bench.health_check.length > 0 ? { ...offer, hasHealthCheck: true } : offer;
}

function toolsOf(bench: BenchConfig): string[] {
  return Object.values(INSTRUMENTS).flatMap(({ tools }) => tools?.(bench) ?? []);
}

/** The device files that a bench's drivers open on its host. */
export function devicePathsOf(bench: BenchConfig): string[] {
  return Object.values(INSTRUMENTS)
    .flatMap(({ endpoints }) => endpoints?.(bench) ?? [])
    .flatMap(({ path }) => path ?? []);
}

/** Two benches with one port would be two holders of one board. */
function reportClashes(benches: BenchConfig[], location: SourceLocation): void {
  const names = new Set<string>();
  const owners = new Map<string, string>();
  benches.forEach((bench, index) => {
    if (names.has(bench.name)) {
      location.at(index, 'name').error(`two benches are named ${quote(bench.name)}. Rename one.`);
    }
    names.add(bench.name);
    for (const [port, endpoint] of Object.entries(bench.serial)) {
      const path = endpoint.path ?? `${endpoint.host}:${endpoint.port}`;
      const device = JSON.stringify([bench.ssh?.host, path]);
      const owner = owners.get(device);
      if (owner !== undefined) {
        location
          .at(index, 'serial', port)
          .error(`${path} is already a port of bench ${quote(owner)}. List each port once.`);
      }
      owners.set(device, bench.name);
    }
  });
}
