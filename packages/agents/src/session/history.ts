// Where a conversation lies on this worker. A vendor's program writes files that are named after its
// session. An adapter whose agent keeps none, or none that HELIX can find, writes a file of its own.
import { appendFileSync, type Dirent, lstatSync, readdirSync, rmSync, type Stats } from 'node:fs';
import path from 'node:path';
import { readPlainFile } from '@helix/workspace';
import { parseJson } from './json.ts';

/** A conversation that has grown past this is not saved any further. */
export const MAX_HISTORY_BYTES = 256 * 1024 * 1024;

/** How the name of an SQLite database's write-ahead log ends. */
export const DATABASE_LOG = '-wal';
/** An agent chooses its id, and one such as "settings" must not lead to other files. */
export const DISTINCT_ID = /^(?=.*\d)[\w-]{16,200}$/;

const OWN_FILE = 'conversation.jsonl';
const MAX_DEPTH = 6;
const CACHES = /^(node_modules|\.cache|\.npm|\.cargo|\.m2|\.gradle|pnpm|telemetry|objects)$/;
/** Gemini CLI names a file by the time and the start of such an id. Other ids may share their start. */
const RANDOM_UUID = /^([\da-f]{8})-[\da-f]{4}-4/;
/** A folder with this many files rests after a search for records, `SEARCH_PAUSE` times as long as that took. */
const MANY_FILES = 500;
const SEARCH_PAUSE = 20;
/** A file system's clock may be this far behind. */
const FILE_CLOCK_SLACK_MS = 2000;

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
  readonly #createdAt = Date.now();
  readonly #restored = new Set<string>();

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
    this.searchAgain();
    const named = this.#distinctFiles().filter(({ name }) => isSessionFile(name));
    return [{ name: `0/${OWN_FILE}`, path: this.#ownFile }, ...named];
  }

  /** Where the agent may note what it has used: the conversation's files, and the logs of its databases. */
  records(): string[] {
    return this.#distinctFiles().map((file) => file.path);
  }

  /** Ends the rest of large folders, so that `records` misses no new file. */
  searchAgain(): void {
    this.#found.clear();
  }

  /** Where a saved file belongs. Null if this worker has no such folder. */
  placeOf(name: string): { folder: string; name: string } | null {
    const [at, ...rest] = name.split('/');
    const folder = this.#folders[Number(at)];
    if (!folder) return null;
    // The agent may fail before it has said its name, and the file must be found even so.
    if (folder.prefix !== undefined) this.nameProgram(rest[0] ?? '');
    this.#restored.add(`${folder.path}/${rest.join('/')}`);
    return { folder: folder.path, name: rest.join('/') };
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
      for (const name of this.#namesIn(folder).filter(isSessionFile))
        this.#removeIfOurs(`${folder.path}/${name}`);
    }
    this.#found.clear();
  }

  /** An agent may give a new session the id of one that the user has. */
  #removeIfOurs(file: string): void {
    // It is 0 where the file system doesn't know.
    const madeAt = statsOf(file)?.birthtimeMs || Infinity;
    if (madeAt < this.#createdAt - FILE_CLOCK_SLACK_MS && !this.#restored.has(file)) return;
    try {
      rmSync(file, { force: true });
    } catch {
      // A file that can't be removed must not cost the attempt its result.
    }
  }

  /** One folder may lie in another. */
  #distinctFiles(): HistoryFile[] {
    const byPath = new Map<string, HistoryFile>();
    for (const [at, folder] of this.#folders.entries()) {
      for (const name of at === 0 ? [] : this.#namesIn(folder)) {
        const file = { name: `${at}/${name}`, path: `${folder.path}/${name}` };
        if (!byPath.has(file.path)) byPath.set(file.path, file);
      }
    }
    return [...byPath.values()];
  }

  #namesIn(folder: HistoryFolder): string[] {
    const [id, { prefix }] = [this.#id, folder];
    if (id === null || !DISTINCT_ID.test(id)) return [];
    if (prefix !== undefined && this.#program === null) return [];
    const [known, start] = [this.#found.get(folder), performance.now()];
    if (known && start < known.until) return known.names;

    const below = prefix === undefined ? '' : `${prefix}${this.#program}/`;
    const all = filesBelow(folder.path, below, MAX_DEPTH);
    const named = namedAfter(id);
    const names = all.filter((name) => named.test(name) || !isSessionFile(name));
    if (all.length > MANY_FILES)
      this.#found.set(folder, { names, until: start + (performance.now() - start) * SEARCH_PAUSE });
    return names;
  }
}

/** Undefined if the file is gone, or the agent has barred the way to it. */
export function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function namedAfter(id: string): RegExp {
  const start = RANDOM_UUID.exec(id)?.[1];
  const geminis = start ? `|(^|/)session-[\\dT-]+-${start}` : '';
  return new RegExp(`((?<![a-zA-Z\\d])${id}(/.*)?${geminis})\\.jsonl?$`);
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
