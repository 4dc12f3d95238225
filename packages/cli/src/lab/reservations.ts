// Finds the benches that the user has reserved.
import type { HelixClient } from '@helix/client';
import type { Command } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { login } from '../login.ts';
import type { ReportOptions } from '../terminal/output.ts';

export interface ByHandOptions extends ReportOptions {
  bench?: string;
  by?: string;
}

/** The name of the API's own token, which people share. A named token is its holder's name. */
const SHARED_TOKEN = 'owner';

export async function reservedBy(client: HelixClient, claimed: string): Promise<string[]> {
  const [{ benches }, { name }] = await Promise.all([client.lab(), client.session()]);
  const by = name === SHARED_TOKEN ? claimed : name;
  return benches.filter(({ reservation }) => reservation?.by === by).map((bench) => bench.name);
}

export function offerReservation(command: Command): Command {
  return command.option('--by <name>', 'who has reserved the bench (default: your login)');
}

/** The bench that was named, or else the user's only one. */
export async function chooseReserved(
  client: HelixClient,
  { bench, by = login() }: ByHandOptions,
): Promise<{ bench: string; by: string }> {
  const names = bench === undefined ? await reservedBy(client, by) : [bench];
  if (names[0] !== undefined && names.length === 1) return { bench: names[0], by };
  throw new CliError(
    EXIT.usage,
    names.length === 0
      ? 'You have no bench. Take one with `helix lab reserve BENCH`, or use this in a phase that has one.'
      : `You have reserved ${names.join(', ')}. Say which bench you mean.`,
  );
}
