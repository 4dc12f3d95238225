import type { Author } from '@helix/model';
import { Git } from './git.ts';

const HELIX: Author = { name: 'HELIX', email: 'helix@localhost' };

/** The variables that make a commit the author's. */
export function authorship(author: Author | undefined): Record<string, string> {
  const { name, email } = author ?? HELIX;
  return {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: HELIX.name,
    GIT_COMMITTER_EMAIL: HELIX.email,
  };
}

/** The user's git identity, if they have set one. Git would otherwise make one up from the machine's name. */
export async function readAuthor(folder: string): Promise<Author | null> {
  const question = ['-c', 'user.useConfigOnly=true', 'var', 'GIT_AUTHOR_IDENT'];
  const { stdout } = await Git.asUser(folder).try(question);
  const [, name, email] = /^(.+) <(.+)> /.exec(stdout) ?? [];
  return name && email ? { name, email } : null;
}
