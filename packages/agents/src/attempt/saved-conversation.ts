// A conversation in the file store. Its files grow at the end, so each is cut into pieces at the ends
// of lines, and a save stores only the pieces that are new. Secrets are masked as in a log.
import path from 'node:path';
import { type Agent, digest, type SavedConversation } from '@helix/model';
import { type Entry, readPlainFile, type TaskContext, writeBelow } from '@helix/workspace';
import { statsOf } from '../session/folder-search.ts';
import { type History, type HistoryFile, MAX_HISTORY_BYTES } from '../session/history.ts';
import { maskedJson, parseJson } from '../session/json.ts';

const PIECE_BYTES = 64 * 1024;

type Piece = Entry & { kind: 'file' };

export class ConversationStore {
  readonly #history: History;
  readonly #agent: string;
  readonly #context: TaskContext;
  /** By file: its pieces when it had that stamp. */
  readonly #stored = new Map<string, { stamp: string; pieces: Piece[] }>();
  /** By the digest of a piece before it was masked. */
  readonly #blobs = new Map<string, Pick<Piece, 'hash' | 'size'>>();

  constructor(history: History, { name, kind, baseUrl }: Agent, context: TaskContext) {
    this.#history = history;
    this.#agent = digest([name, kind, baseUrl]);
    this.#context = context;
  }

  /** Puts its files in place. Returns false if it is another agent's. */
  async restore({ agent, id, files: tree }: SavedConversation): Promise<boolean> {
    if (agent !== this.#agent) return false;
    const { files } = this.#context;
    const contents = new Map<string, Buffer[]>();
    for (const entry of await files.getTree(tree)) {
      if (entry.kind !== 'file') continue;
      const name = path.posix.dirname(entry.path);
      contents.set(name, [...(contents.get(name) ?? []), await files.readBytes(entry.hash)]);
    }
    this.#history.resumes = this.#history.begin(id);
    for (const [name, pieces] of contents) {
      const place = this.#history.placeOf(name);
      if (place) await writeBelow(place.folder, place.name, Buffer.concat(pieces));
    }
    return true;
  }

  /** Null if the agent has written nothing down. */
  async save(told: string[]): Promise<SavedConversation | null> {
    const { id } = this.#history;
    const pieces: Piece[] = [];
    for (const file of this.#history.files()) pieces.push(...(await this.#piecesOf(file)));
    if (id === null || pieces.length === 0) return null;
    return { agent: this.#agent, id, files: await this.#context.files.putTree(pieces), told };
  }

  async #piecesOf(file: HistoryFile): Promise<Piece[]> {
    const stats = statsOf(file.path);
    const stamp = [stats?.ino, stats?.size, stats?.mtimeMs].join();
    const known = this.#stored.get(file.name);
    if (known?.stamp === stamp) return known.pieces;

    const bytes = readPlainFile(file.path, MAX_HISTORY_BYTES) ?? Buffer.alloc(0);
    const isLines = file.name.endsWith('.jsonl');
    // A line that is half written may end in half a secret.
    const length = isLines ? bytes.lastIndexOf('\n') + 1 : bytes.length;
    const pieces: Piece[] = [];
    for (let start = 0; start < length;) {
      const end = (isLines && bytes.indexOf('\n', start + PIECE_BYTES) + 1) || length;
      const blob = await this.#store(bytes.toString('utf8', start, end), isLines);
      const name = `${file.name}/${String(pieces.length).padStart(6, '0')}`;
      pieces.push({ kind: 'file', path: name, ...blob, executable: false });
      start = end;
    }
    this.#stored.set(file.name, { stamp, pieces });
    return pieces;
  }

  async #store(text: string, isLines: boolean): Promise<Pick<Piece, 'hash' | 'size'>> {
    const key = digest(text);
    const known = this.#blobs.get(key);
    if (known) return known;
    const { files, log } = this.#context;
    const mask = (part: string): string => log.mask(part);
    const masked = (isLines ? text.split('\n') : [text]).map((json) => {
      const value = parseJson(json);
      if (value === undefined) return mask(json);
      const safe = maskedJson(value, mask);
      return safe === JSON.stringify(value) ? json : safe;
    });
    const bytes = Buffer.from(masked.join('\n'));
    const blob = { hash: await files.putBytes(bytes), size: bytes.length };
    this.#blobs.set(key, blob);
    return blob;
  }
}
