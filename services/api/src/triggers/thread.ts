// Talking to people on a forge. Each of HELIX's comments begins with an unseen mark. So the forge
// itself knows what has been posted, and a user who lends HELIX their own token can still reply.
import { digest } from '@helix/model';
import { withoutReferences } from '@helix/text';
import type { Comment, Forge } from '../forge/forge.ts';

const MARK = /^<!-- helix:[\da-f]+ -->/;

/** For one poll: it remembers who may write. */
export class Threads {
  readonly #forge: Forge;
  readonly #writers = new Map<string, boolean>();
  #ownUser: string | undefined;

  constructor(forge: Forge) {
    this.#forge = forge;
  }

  async mayWrite(login: string): Promise<boolean> {
    const known = this.#writers.get(login) ?? (await this.#forge.mayWrite(login));
    this.#writers.set(login, known);
    return known;
  }

  async byWriters<T extends { author: string }>(items: T[]): Promise<T[]> {
    const kept: T[] = [];
    for (const item of items) if (await this.mayWrite(item.author)) kept.push(item);
    return kept;
  }

  /** Posts on an issue or a pull request, once for each `key`. Resolves to what writers have said since. */
  async post(number: number, key: unknown[], text: string): Promise<Comment[]> {
    const mark = `<!-- helix:${digest(key).slice(0, 16)} -->`;
    const ownUser = (this.#ownUser ??= await this.#forge.ownUser());
    const comments = await this.#forge.comments(number);
    const posted = comments.find(({ author, body }) => author === ownUser && body.startsWith(mark));
    if (posted) {
      return this.byWriters(
        comments.filter(({ id, body }) => id > posted.id && !MARK.test(body) && body.trim() !== ''),
      );
    }
    await this.#forge.addComment(number, `${mark}\n${withoutReferences(text)}`);
    return [];
  }
}
