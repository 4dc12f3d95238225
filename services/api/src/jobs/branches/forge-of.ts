import type { Repo } from '@helix/model';
import { remoteUrl } from '@helix/workspace';
import { findForge } from '../../forge/find-forge.ts';
import type { Forge } from '../../forge/forge.ts';
import type { Api } from '../api.ts';

/** The variables that a local command handed over, which may hold the forge's token. */
export type HandedOver = Record<string, string> | null | undefined;

/** The forge that a repository's branches are pushed to. */
export async function forgeOf(
  { settings }: Pick<Api, 'settings'>,
  { source, push }: Pick<Repo, 'source' | 'push'>,
  env: HandedOver,
): Promise<Forge> {
  return findForge(settings, await remoteUrl(source, push ?? 'origin'), env ?? {});
}
