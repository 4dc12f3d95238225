// Finds the benches that the user has reserved.
import type { HelixClient } from '@helix/client';

/** The name of the API's own token, which people share. A named token is its holder's name. */
const SHARED_TOKEN = 'owner';

export async function reservedBy(client: HelixClient, claimed: string): Promise<string[]> {
  const [{ benches }, { name }] = await Promise.all([client.lab(), client.session()]);
  const by = name === SHARED_TOKEN ? claimed : name;
  return benches.filter(({ reservation }) => reservation?.by === by).map((bench) => bench.name);
}
