// Which of an agent's records belong to this attempt. They may lie among those of other attempts and of the user.
import path from 'node:path';
import { readPlainFile } from '@helix/workspace';
import type { RecordFolder, Workdir } from './adapter.ts';
import { FolderSearch, isMadeSince, statsOf } from './folder-search.ts';
import { DATABASE_LOG, DISTINCT_ID, type History } from './history.ts';
import { parseJson } from './json.ts';

/** A session states its working folder at its start, but that may be after a long prompt. */
const OPENING_BYTES = 32 * 1024 * 1024;
const STATED_FOLDER = /"cwd": ?("(?:[^"\\]|\\.){1,4096}")/;
/** Gemini CLI keeps the sessions of a working folder below `chats`, and names that folder in a file beside it. */
const GEMINI_PROJECT = /^(.*)\/chats\//;
const MAX_PATH_BYTES = 4096;

type Place = Pick<Workdir, 'recordFolders' | 'folders'>;

export interface RecordSource {
  /** JSON files, and the logs of databases. */
  files(): string[];
  /** Takes the texts of each row of a database, in the order of writing. */
  ownsRow(texts: string[], log: string): boolean;
  /** Files for which this is the same may hold the same replies in two formats. */
  groupOf(file: string): string;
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

  groupOf(): string {
    return '';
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
 * For sessions whose ids are unknown, or as common as "20270101_1". In the attempt's own folders, every session
 * is its own. Elsewhere one must state that it works in the workspace, since no other attempt has the same path.
 */
export class WorkspaceRecords implements RecordSource {
  readonly #searched: RecordFolder[];
  readonly #workspace: string[];
  readonly #search = new FolderSearch();
  readonly #createdAt = Date.now();
  /** By file: how large it was when it stated no folder, or else whose it is. */
  readonly #seen = new Map<string, number | 'ours' | 'theirs'>();
  /** The paths of sessions without their extensions. Cline states the folder in `ID.json`, and replies in `ID.messages.json`. */
  readonly #stems = new Set<string>();
  /** By their keys, the rows that have a folder of the workspace in a column. */
  readonly #sessions = new Map<string, string[]>();

  constructor({ recordFolders, folders }: Place) {
    this.#searched = recordFolders;
    this.#workspace = folders;
  }

  files(): string[] {
    const files = this.#searched.flatMap(({ path: folder }) =>
      this.#search
        .namesIn(folder, (name) => this.#mayBeRecord(`${folder}/${name}`))
        .map((name) => `${folder}/${name}`),
    );
    for (const file of files) if (!file.endsWith(DATABASE_LOG)) this.#lookAt(file);
    return files.filter((file) => file.endsWith(DATABASE_LOG) || this.#stems.has(stemOf(file)));
  }

  ownsRow(texts: string[], log: string): boolean {
    if (this.#isPrivate(log)) return true;
    const [key = ''] = texts;
    if (key !== '' && texts.some((text) => this.#isWorkspace(text))) this.#sessions.set(key, texts);
    return texts.some((text) => this.#sessions.has(text) || this.#isWorkspace(statedFolder(text)));
  }

  /** The workspace's sessions in the user's databases that name this one, as a subagent's does. */
  childrenOf(id: string): string[] {
    const children = [...this.#sessions].filter(([key, texts]) => key !== id && texts.includes(id));
    return children.map(([key]) => key);
  }

  /** A script may call several programs. */
  groupOf(file: string): string {
    return path.dirname(file);
  }

  searchAgain(): void {
    this.#search.reset();
  }

  #mayBeRecord(file: string): boolean {
    if (this.#seen.has(file) || file.endsWith(DATABASE_LOG)) return true;
    return /\.jsonl?$/.test(file) && isMadeSince(file, this.#createdAt);
  }

  #lookAt(file: string): void {
    const known = this.#seen.get(file);
    if (typeof known === 'string') return;
    const size = Math.min(statsOf(file)?.size ?? 0, OPENING_BYTES);
    if (size === known) return;
    const folder =
      geminiFolder(file) || statedFolder(String(readPlainFile(file, OPENING_BYTES) ?? ''));
    const isOurs = folder !== '' && (this.#isPrivate(file) || this.#isWorkspace(folder));
    this.#seen.set(file, isOurs ? 'ours' : folder === '' ? size : 'theirs');
    if (isOurs) this.#stems.add(stemOf(file));
  }

  #isPrivate(file: string): boolean {
    return this.#searched.some((it) => !it.isUsers && file.startsWith(`${it.path}/`));
  }

  #isWorkspace(folder: string): boolean {
    return this.#workspace.some((root) => folder === root || folder.startsWith(`${root}/`));
  }
}

/** The first is the session's own. Inside a message or a tool's output the quotes are escaped, so none there matches. */
function statedFolder(json: string): string {
  const [, value = '""'] = STATED_FOLDER.exec(json) ?? [];
  return String(parseJson(value) ?? '');
}

function geminiFolder(file: string): string {
  const [, project] = GEMINI_PROJECT.exec(file) ?? [];
  return String((project && readPlainFile(`${project}/.project_root`, MAX_PATH_BYTES)) ?? '');
}

function stemOf(file: string): string {
  return path.join(path.dirname(file), path.basename(file).replace(/\.\D*$/, ''));
}
