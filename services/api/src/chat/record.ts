import { KeyedMutex } from '../jobs/keyed-mutex.ts';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { HttpError } from '../web/http-error.ts';

const FORMAT = 1;

/** All that HELIX remembers of a chat. Its client holds the messages. */
export interface ChatRecord {
  format: number;
  /** Its latest job. */
  job: string | null;
  /** The job is another chat's, which opened with the same words. */
  onlyWatches: boolean;
  /** The last of the job's events that it was told. */
  told: number;
  /** The consultant's turn, while nobody has read its end. */
  turn: string | null;
  /** Digests of the plans that HELIX has checked and summed up for the user. */
  plans: string[];
  /** Fingerprints of the commands that were carried out, which a repeat must not do again. */
  applied: string[];
}

const mutex = new KeyedMutex();

/** A chat's record, in a file of the home folder. */
export class ChatFile {
  readonly #file: string;

  constructor(home: string, key: string) {
    this.#file = path.join(home, 'chats', `${key}.json`);
  }

  async read(): Promise<ChatRecord> {
    const text = await readFile(this.#file, 'utf8').catch((error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT') return null;
      throw error;
    });
    const record = text === null ? blank() : (JSON.parse(text) as ChatRecord);
    if (record.format <= FORMAT) return record;
    throw new HttpError(409, 'A newer HELIX has written this chat. Upgrade, or open a new chat.');
  }

  /** Changes run one at a time, since a request and its retry can arrive together. */
  update<T>(change: (record: ChatRecord) => T | Promise<T>): Promise<T> {
    return mutex.run(this.#file, async () => {
      const record = await this.read();
      const before = JSON.stringify(record);
      const value = await change(record);
      if (JSON.stringify(record) !== before) await this.#write(record);
      return value;
    });
  }

  async #write(record: ChatRecord): Promise<void> {
    await mkdir(path.dirname(this.#file), { recursive: true, mode: 0o700 });
    await writeFile(`${this.#file}.new`, JSON.stringify(record), { flush: true });
    await rename(`${this.#file}.new`, this.#file);
  }
}

function blank(): ChatRecord {
  const lists = { plans: [], applied: [] };
  return { format: FORMAT, job: null, onlyWatches: false, told: 0, turn: null, ...lists };
}
