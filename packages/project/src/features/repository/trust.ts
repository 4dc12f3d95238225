// What a user has trusted: `trusted/<repository>/<hash>` in HELIX's home, one file for each set of
// guarded keys. The file's presence is the record, so two writers can't undo each other.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { digest } from '@helix/model';
import {
  parseRepoSettings,
  type RepoSettingsReader,
  type RepoSettingsRequest,
} from '../../config/repo-settings.ts';
import { hasErrors, type Problem, sortAndDedupe } from '../../documents/problem.ts';
import type { Settings } from '../../settings/settings.ts';
import { type GuardedKey, guardedKeys } from './guarded-keys.ts';

export interface Trust {
  repository: string;
  /** The keys that need trust, with their values. */
  keys: Record<string, unknown>;
  hash: string;
  /** Also if there are no such keys. */
  trusted: boolean;
}

export type TrustReview =
  | { kind: 'reviewed'; trust: Trust }
  | { kind: 'unreadable'; reason: string }
  | { kind: 'invalid'; problems: Problem[] };

/** Reads what a job on this base would need trust for. */
export async function reviewTrust(
  read: RepoSettingsReader,
  request: RepoSettingsRequest,
  { home, limits }: Pick<Settings, 'home' | 'limits'>,
): Promise<TrustReview> {
  const answer = await read(request, limits.documentBytes);
  if (answer.kind !== 'read') return { kind: 'unreadable', reason: answer.reason };
  const problems: Problem[] = [];
  const settings = parseRepoSettings(answer.files, limits, problems);
  const guarded = settings ? guardedKeys(settings) : [];
  if (hasErrors(problems)) return { kind: 'invalid', problems: sortAndDedupe(problems) };
  return { kind: 'reviewed', trust: trustOf(home, answer.repository, guarded) };
}

export function trustOf(
  home: string | undefined,
  repository: string,
  guarded: GuardedKey[],
): Trust {
  const keys = Object.fromEntries(guarded.map(({ key, value }) => [key, value]));
  const hash = digest(keys);
  const isKnown = home !== undefined && existsSync(path.join(folderOf(home, repository), hash));
  return { repository, keys, hash, trusted: guarded.length === 0 || isKnown };
}

export function grantTrust(home: string, trust: Trust): Trust {
  if (trust.trusted) return trust;
  const folder = folderOf(home, trust.repository);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  // The values stay out: an agent's `env` or a webhook's address may hold a key.
  writeFileSync(path.join(folder, trust.hash), `${trust.repository}\n`);
  return { ...trust, trusted: true };
}

/** Forgets all that was trusted in the repository. False if there was nothing. */
export function revokeTrust(home: string, repository: string): boolean {
  const folder = folderOf(home, repository);
  const existed = existsSync(folder);
  rmSync(folder, { recursive: true, force: true });
  return existed;
}

function folderOf(home: string, repository: string): string {
  return path.join(home, 'trusted', digest(repository));
}
