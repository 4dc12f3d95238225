// What a repository says of where a job's result belongs: the branch that it starts from, and who asks.
import { tmpdir } from 'node:os';
import type { Destination } from '@helix/model';
import { readAuthor } from './authorship.ts';
import { Git } from './git.ts';
import { isUrl } from './source.ts';

export async function readDestination(source: string, revision: string): Promise<Destination> {
  const [target, author] = isUrl(source)
    ? [await remoteBranch(source, revision), null]
    : await Promise.all([localBranch(source, revision), readAuthor(source)]);
  return { ...(target && { target }), ...(author && { author }) };
}

export async function isBranchName(name: string): Promise<boolean> {
  if (name.startsWith('-') || name === 'HEAD' || name.includes('\0')) return false;
  return (await Git.asUser(tmpdir()).try(['check-ref-format', `refs/heads/${name}`])).code === 0;
}

/** `origin/main` stands for `main`. */
async function localBranch(folder: string, revision: string): Promise<string | undefined> {
  const { stdout } = await Git.asUser(folder).try(['rev-parse', '--symbolic-full-name', revision]);
  return /^refs\/(?:heads|remotes\/[^/]+)\/(.+)$/.exec(stdout.trim())?.[1];
}

async function remoteBranch(url: string, revision: string): Promise<string | undefined> {
  const { stdout } = await Git.asUser(tmpdir()).try(['ls-remote', '--symref', '--', url, revision]);
  if (revision === 'HEAD') return /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(stdout)?.[1];
  const name = revision.replace(/^refs\/heads\//, '');
  return stdout.includes(`\trefs/heads/${name}\n`) ? name : undefined;
}
