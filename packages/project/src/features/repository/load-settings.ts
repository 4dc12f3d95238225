// Reads the `.helix.yaml` of a job's base commit, and refuses the keys that lack trust.
import { shellWord } from '@helix/text';
import {
  parseRepoSettings,
  type RepoSettings,
  type RepoSettingsReader,
  type RepoSettingsRequest,
} from '../../config/repo-settings.ts';
import type { SourceLocation } from '../../documents/source-location.ts';
import type { ProjectFolder } from '../../folder/project-folder.ts';
import { guardedKeys } from './guarded-keys.ts';
import { trustOf } from './trust.ts';

export interface RepoSettingsOptions {
  /** HELIX's home, which has the user's own agents and remembers what is trusted. */
  home?: string;
  /** Without it, the repository's `.helix.yaml` is left out. */
  readRepoSettings?: RepoSettingsReader;
  /** For a check of a project that another machine will run, and which decides on trust itself. */
  assumeTrusted?: boolean;
}

export type LoadedRepoSettings =
  | { kind: 'read'; settings: RepoSettings | null; repository: string; commit: string | null }
  /** Freezing the repository will usually fail too, and say more. */
  | { kind: 'unreachable'; reason: string }
  | { kind: 'not-read' };

/** Reads the base's `.helix.yaml`, and reports each key that lacks trust. `location` is `repo`'s. */
export async function loadRepoSettings(
  request: RepoSettingsRequest,
  location: SourceLocation,
  { limits, problems }: ProjectFolder,
  { home, readRepoSettings, assumeTrusted }: RepoSettingsOptions,
): Promise<LoadedRepoSettings> {
  if (!readRepoSettings) return { kind: 'not-read' };
  const answer = await readRepoSettings(request, limits.documentBytes);
  if (answer.kind !== 'read') {
    if (answer.kind === 'unreachable') return { kind: 'unreachable', reason: answer.reason };
    location.at('base').error(answer.reason);
    return { kind: 'not-read' };
  }
  const { repository, commit } = answer;
  const settings = parseRepoSettings(answer.files, limits, problems);
  const guarded = settings ? guardedKeys(settings) : [];
  if (!assumeTrusted && !trustOf(home, repository, guarded).trusted) {
    const command = trustCommand(repository, request);
    for (const { key, location: at } of guarded) {
      at.error(`${key} needs your trust. To review and allow it: ${command}`, 'untrusted');
    }
  }
  return { kind: 'read', settings, repository, commit };
}

export function settingsOf(loaded: LoadedRepoSettings): RepoSettings | null {
  return loaded.kind === 'read' ? loaded.settings : null;
}

function trustCommand(repository: string, { base, dirty }: RepoSettingsRequest): string {
  const flags = dirty ? ['--dirty'] : base === null ? [] : ['--base', base];
  return ['helix', 'trust', repository, ...flags].map(shellWord).join(' ');
}
