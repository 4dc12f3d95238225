// Where a conversation lies on this worker. A vendor's program writes files that are named after its
// session. An adapter whose agent keeps none, or none that HELIX can find, writes a file of its own.
import { appendFileSync, rmdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { readPlainFile } from '@helix/workspace';
import { FolderSearch, isMadeSince } from './folder-search.ts';
import { parseJson } from './json.ts';

/** A conversation that has grown past this is not saved any further. */
export const MAX_HISTORY_BYTES = 256 * 1024 * 1024;

/** How the name of an SQLite database's write-ahead log ends. */
export const DATABASE_LOG = '-wal';
/** An agent chooses its id, and one such as "settings" must not lead to other files. */
export const DISTINCT_ID = /^(?=.*\d)[\w-]{16,200}$/;

const OWN_FILE = 'conversation.jsonl';
/** opencode and Kilo move a tool's long output to such a file. */
const LONG_OUTPUT = /\/(tool-output\/tool_\w{20,40})$/;
/** Gemini CLI names a file by the time and the start of such an id. Other ids may share their start. */
const RANDOM_UUID = /^([\da-f]{8})-[\da-f]{4}-4/;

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
  readonly #search = new FolderSearch();
  readonly #createdAt = Date.now();
  readonly #restored = new Set<string>();
  readonly #longOutputs = new Set<string>();
  readonly #removals: (() => Promise<void>)[] = [];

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
    this.#search.reset();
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
    this.#search.reset();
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

  /** Takes a file that the agent says it has put a tool's output in. It is removed with the session's own. */
  addLongOutput(file: string): void {
    const [, name] = LONG_OUTPUT.exec(file) ?? [];
    if (name) this.#longOutputs.add(name);
  }

  /** For a copy that only the agent can remove. It is called on `close`, if the agent can reach the user's folders. */
  addRemoval(remove: () => Promise<void>): void {
    this.#removals.push(remove);
  }

  /** Call it once the conversation is saved. */
  async close(): Promise<void> {
    const removals = this.#folders.some(({ isUsers }) => isUsers) ? this.#removals.splice(0) : [];
    for (const remove of removals) await remove();
    this.clear();
  }

  /** Beside the files that are saved, a session may have a whole folder, with databases and notes. */
  #removeFromUsersFolders(): void {
    this.#search.reset();
    for (const folder of this.#folders.filter(({ isUsers }) => isUsers)) {
      for (const name of this.#namesIn(folder, (id) => this.#leftBy(id)))
        this.#removeIfOurs(folder.path, name);
    }
    this.#search.reset();
  }

  #leftBy(id: string): RegExp {
    const outputs = [...this.#longOutputs].map((name) => `${name}$`);
    const named = namedAfter(id, '(\\.[^/]*)?').source;
    return new RegExp([named, ...outputs].join('|'));
  }

  /** An agent may give a new session the id of one that the user has. */
  #removeIfOurs(folder: string, name: string): void {
    const file = `${folder}/${name}`;
    if (!isMadeSince(file, this.#createdAt) && !this.#restored.has(file)) return;
    try {
      rmSync(file, { force: true });
      const sessions = (it: string): boolean => it.split('/').includes(this.#id ?? '');
      for (let above = path.dirname(name); sessions(above); above = path.dirname(above))
        rmdirSync(`${folder}/${above}`);
    } catch {
      // The folder has more files. Nor must one that can't be removed cost the attempt its result.
    }
  }

  /** One folder may lie in another. */
  #distinctFiles(): HistoryFile[] {
    const byPath = new Map<string, HistoryFile>();
    for (const [at, folder] of this.#folders.entries()) {
      for (const name of at === 0 ? [] : this.#namesIn(folder, recordsOf)) {
        const file = { name: `${at}/${name}`, path: `${folder.path}/${name}` };
        if (!byPath.has(file.path)) byPath.set(file.path, file);
      }
    }
    return [...byPath.values()];
  }

  #namesIn(folder: HistoryFolder, patternOf: (id: string) => RegExp): string[] {
    const [id, { prefix }] = [this.#id, folder];
    if (id === null || !DISTINCT_ID.test(id)) return [];
    if (prefix !== undefined && this.#program === null) return [];
    const below = prefix === undefined ? '' : `${prefix}${this.#program}/`;
    const pattern = patternOf(id);
    return this.#search
      .namesIn(path.join(folder.path, below), (name) => pattern.test(name))
      .map((name) => below + name);
  }
}

/** Matches a file with that ending, if it or a folder above it is named after the session. */
function namedAfter(id: string, ending: string): RegExp {
  const start = RANDOM_UUID.exec(id)?.[1];
  const geminis = start ? `|(^|/)session-[\\dT-]+-${start}\\.jsonl?$` : '';
  return new RegExp(`(?<![a-zA-Z\\d])${id}(/.*)?${ending}$${geminis}`);
}

function recordsOf(id: string): RegExp {
  return new RegExp(`${namedAfter(id, '\\.jsonl?').source}|${DATABASE_LOG}$`);
}

function isSessionFile(name: string): boolean {
  return !name.endsWith(DATABASE_LOG);
}
