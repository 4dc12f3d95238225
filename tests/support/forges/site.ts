import type { ForgeSetting } from '@helix/model';

/** `owner` and `bot` may write to every repository, `reader` may read, and `stranger` is nobody to it. */
export const USERS = ['owner', 'bot', 'reader', 'stranger'] as const;
export type User = (typeof USERS)[number];

/** A running forge, on which HELIX is the user `bot`. */
export interface ForgeSite {
  /** For the setting `forges`. */
  setting: ForgeSetting;
  /** The variable that holds the token of `bot`. */
  env: Record<string, string>;
  /** A new repository, with one commit on `main`. */
  repository(): Promise<SiteRepository>;
  stop(): Promise<void>;
}

/** What people do to a repository, apart from HELIX. */
export interface SiteRepository {
  remote: string;
  /** Writes a file on a branch, which starts from `main` if it is new. Resolves to the commit. */
  commit(branch: string, file: string, text: string): Promise<string>;
  tip(branch: string): Promise<string>;
  protect(rule: 'approval' | 'up-to-date'): Promise<void>;
  openIssue(by: User, title: string, body?: string): Promise<number>;
  editIssue(by: User, number: number, body: string): Promise<void>;
  label(by: User, number: number, label: string): Promise<void>;
  unlabel(by: User, number: number, label: string): Promise<void>;
  close(number: number): Promise<void>;
  comment(by: User, number: number, body: string): Promise<void>;
  review(by: User, number: number, review: SiteReview): Promise<void>;
  status(commit: string, name: string, state: string, description?: string): Promise<void>;
}

export interface SiteReview {
  event: 'APPROVED' | 'REQUEST_CHANGES' | 'COMMENT';
  body: string;
  lines?: { path: string; line: number; body: string }[];
}
