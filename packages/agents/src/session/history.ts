// Where a conversation lies on this worker. A vendor's program writes files that are named after its
// session. An adapter whose agent keeps none, or none that HELIX can find, writes a file of its own.
import { appendFileSync, type Dirent, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { readPlainFile } from '@helix/workspace';
import { parseJson } from './json.ts';

/** A conversation that has grown past this is not saved any further. */
export const MAX_HISTORY_BYTES = 256 * 1024 * 1024;

/** How the name of an SQLite database's write-ahead log ends. */
export const DATABASE_LOG = '-wal';
/** An agent chooses its id, and one such as "settings" must not lead to other files. */
export const DISTINCT_ID = /^(?=.*\d)[\w-]{16,}$/;

const OWN_FILE = 'conversation.jsonl';
const MAX_DEPTH = 6;
const CACHES = /^(node_modules|\.cache|\.npm|\.cargo|\.m2|\.gradle|pnpm|telemetry|objects)$/;
/** Gemini CLI ends a file's name with this much of the id. */
const SHORT_ID = 8;
/** A folder can be large. Once something is found there, it rests this many times as long as its search took. */
const SEARCH_PAUSE = 20;

export interface HistoryFolder {
  /** With no link in it. */
  path: string;
  /** It is the user's own, and so outlasts the attempt. */
  isUsers: boolean;
  /** Set if many programs share it. Only the folder with this prefix and the agent's name is searched. */
  prefix?: string;
}

export interface HistoryFile {
  /** Its folder's place in the list, and its path from there. */
  name: string;
  path: string;
}

export class History {
  /** The id of the conversation to go on with. Its files are in place. */
  resumes: string | null = null;
  #id: string | null = null;
  #program: string | null = null;
  readonly #folders: HistoryFolder[];
  readonly #ownFile: string;
  readonly #found = new Map<HistoryFolder, { names: string[]; until: number }>();

  constructor(ownFolder: string, folders: HistoryFolder[]) {
    this.#folders = [{ path: ownFolder, isUsers: false }, ...folders];
    this.#ownFile = path.join(ownFolder, OWN_FILE);
  }

  get id(): string | null {
    return this.#id;
  }

  /** Names the conversation that is being held. */
  begin(id: string): string {
    if (id !== this.#id) this.#removeFromUsersFolders();
    return (this.#id = id);
  }

  /** Takes what the agent calls itself. "qwen-code" keeps its sessions in a folder such as `.qwen`. */
  nameProgram(name: string): void {
    this.#program = /[a-z]+/.exec(path.basename(name).toLowerCase())?.[0] ?? null;
    this.#found.clear();
  }

  /** Adds a line to the adapter's own file. */
  append(entry: object): void {
    appendFileSync(this.#ownFile, `${JSON.stringify(entry)}\n`);
  }

  entries(): unknown[] {
    const lines = String(readPlainFile(this.#ownFile, MAX_HISTORY_BYTES) ?? '').split('\n');
    return lines.map(parseJson).filter((entry) => entry !== undefined);
  }

  files(): HistoryFile[] {
    return [{ name: `0/${OWN_FILE}`, path: this.#ownFile }, ...this.#distinctFiles(isSessionFile)];
  }

  /** Where the agent may note what it has used: the conversation's files, and the logs of its databases. */
  records(): string[] {
    return this.#distinctFiles(() => true).map((file) => file.path);
  }

  /** Where a saved file belongs. Null if this worker has no such folder. */
  placeOf(name: string): { folder: string; name: string } | null {
    const [at, ...rest] = name.split('/');
    const folder = this.#folders[Number(at)];
    return folder ? { folder: folder.path, name: rest.join('/') } : null;
  }

  /** The next conversation starts from nothing, and none is left in the user's home. */
  clear(): void {
    this.#removeFromUsersFolders();
    rmSync(this.#ownFile, { force: true });
    this.resumes = this.#id = null;
  }

  #removeFromUsersFolders(): void {
    this.#found.clear();
    for (const folder of this.#folders.filter(({ isUsers }) => isUsers)) {
      for (const name of this.#search(folder).filter(isSessionFile))
        rmSync(`${folder.path}/${name}`, { force: true });
    }
  }

  /** One folder may lie in another. */
  #distinctFiles(isWanted: (name: string) => boolean): HistoryFile[] {
    const files = this.#folders.slice(1).flatMap((folder, at) =>
      this.#namesIn(folder, isWanted).map((name) => ({
        name: `${at + 1}/${name}`,
        path: `${folder.path}/${name}`,
      })),
    );
    return files.filter((file, at) => files.findIndex((it) => it.path === file.path) === at);
  }

  #namesIn(folder: HistoryFolder, isWanted: (name: string) => boolean): string[] {
    const [known, start] = [this.#found.get(folder), performance.now()];
    if (folder.isUsers && known?.names.some(isWanted) && start < known.until)
      return known.names.filter(isWanted);
    const names = this.#search(folder);
    this.#found.set(folder, { names, until: start + (performance.now() - start) * SEARCH_PAUSE });
    return names.filter(isWanted);
  }

  #search({ path: root, prefix }: HistoryFolder): string[] {
    const id = this.#id;
    if (id === null || !DISTINCT_ID.test(id)) return [];
    if (prefix !== undefined && this.#program === null) return [];
    const below = prefix === undefined ? '' : `${prefix}${this.#program}/`;
    const named = new RegExp(`(${id}(/.*)?|-${id.slice(0, SHORT_ID)})\\.jsonl?$`);
    return filesBelow(root, below, MAX_DEPTH).filter(
      (name) => named.test(name) || !isSessionFile(name),
    );
  }
}

function isSessionFile(name: string): boolean {
  return !name.endsWith(DATABASE_LOG);
}

function filesBelow(root: string, prefix: string, depth: number): string[] {
  let entries: Dirent[];
  try {
    entries = readdirSync(path.join(root, prefix), { withFileTypes: true });
  } catch {
    // It is the agent's to make and to remove.
    return [];
  }
  return entries.flatMap((entry) => {
    if (entry.isFile()) return prefix + entry.name;
    const isWorthALook = entry.isDirectory() && depth > 0 && !CACHES.test(entry.name);
    return isWorthALook ? filesBelow(root, `${prefix}${entry.name}/`, depth - 1) : [];
  });
}
