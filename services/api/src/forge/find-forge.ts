import type { Settings } from '@helix/project';
import { type Forge, ForgeError } from './forge.ts';

/** The forge of a remote's address. `env` has the variables that a local command handed over. */
export function findForge(
  _settings: Settings,
  remote: string,
  _env: Record<string, string> = {},
): Forge {
  throw new ForgeError(`HELIX knows no forge at ${remote.replace(/\/\/[^/]*@/, '//')}.`);
}
