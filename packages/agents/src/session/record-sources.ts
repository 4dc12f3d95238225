// Which of an agent's records belong to this attempt. They may lie among those of other attempts and of the user.
import { readPlainFile } from '@helix/workspace';
import { FolderSearch, isMadeSince, statsOf } from './folder-search.ts';
import { DATABASE_LOG, DISTINCT_ID, type History } from './history.ts';

/** A session names its working folder in its first lines. */
const OPENING_BYTES = 256 * 1024;

export interface RecordSource {
  /** JSON files, and the logs of databases. */
  files(): string[];
  /** Takes the texts of each row of a database, in the order of writing. */
  ownsRow(texts: string[]): boolean;
  /** Ends the rest of large folders, so that `files` misses no new one. */
  searchAgain(): void;
}

/** For a session with a distinct id. */
export class SessionRecords implements RecordSource {
  readonly #history: History;
  /** The keys of rows that lead to the session, as a subagent's do. */
  readonly #keys = new Set<string>();
  /** The session's own row names what it belongs to, such as a project. That leads to other sessions. */
  readonly #owners = new Set<string>();

  constructor(history: History) {
    this.#history = history;
  }

  files(): string[] {
    return this.#history.records();
  }

  searchAgain(): void {
    this.#history.searchAgain();
  }

  ownsRow(texts: string[]): boolean {
    const [{ id }, [key = '']] = [this.#history, texts];
    if (key === id) {
      for (const text of texts) if (DISTINCT_ID.test(text)) this.#owners.add(text);
      return false;
    }
    const leadsToSession = (text: string): boolean =>
      text === id || (this.#keys.has(text) && !this.#owners.has(text));
    if (!DISTINCT_ID.test(key) || !texts.some(leadsToSession)) return false;
    this.#keys.add(key);
    return true;
  }
}

/**
 * For a session whose id is unknown, or is as common as "20270101_1". It is known by the workspace that it
 * names, since no other attempt has the same path.
 */
export class WorkspaceRecords implements RecordSource {
  readonly #searched: string[];
  readonly #folders: string[];
  /** The keys of rows that have one of those folders in a column. */
  readonly #sessions = new Set<string>();
  readonly #search = new FolderSearch();
  readonly #createdAt = Date.now();
  /** A file stays ours when it is written anew, or its folder rests. */
  readonly #ours = new Set<string>();
  /** By file: how large it was when it was found to be another's. */
  readonly #others = new Map<string, number>();

  constructor(searched: string[], workspace: string[]) {
    this.#searched = searched;
    this.#folders = workspace;
  }

  files(): string[] {
    for (const folder of this.#searched) {
      const isOurs = (name: string): boolean => this.#isOurs(`${folder}/${name}`);
      for (const name of this.#search.namesIn(folder, isOurs)) this.#ours.add(`${folder}/${name}`);
    }
    return [...this.#ours];
  }

  ownsRow(texts: string[]): boolean {
    const [key = ''] = texts;
    const isSession = texts.some((text) => this.#folders.some((it) => text.startsWith(it)));
    if (isSession && key !== '') this.#sessions.add(key);
    return texts.some((text) => this.#sessions.has(text) || this.#namesWorkspace(text));
  }

  searchAgain(): void {
    this.#search.reset();
  }

  #isOurs(file: string): boolean {
    if (this.#ours.has(file) || file.endsWith(DATABASE_LOG)) return true;
    if (!/\.jsonl?$/.test(file) || !isMadeSince(file, this.#createdAt)) return false;
    const size = Math.min(statsOf(file)?.size ?? 0, OPENING_BYTES);
    if (size === this.#others.get(file)) return false;
    this.#others.set(file, size);
    return this.#namesWorkspace(readPlainFile(file, OPENING_BYTES) ?? '');
  }

  #namesWorkspace(text: string | Buffer): boolean {
    return this.#folders.some((it) => text.includes(JSON.stringify(it).slice(1, -1)));
  }
}
