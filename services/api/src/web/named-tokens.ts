import { randomBytes } from 'node:crypto';
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Role } from '@helix/client';
import { TokenName } from '@helix/client/schemas';
import { hasCode, hashBytes, namesIn, syncPath } from '@helix/files';
import { HttpError } from './http-error.ts';

const FORMAT = 1;
/** A token carries its name, so that checking it reads one file. */
const TOKEN = /^helix_(.+)_[0-9a-f]{48}$/;

export interface TokenRecord {
  format: number;
  name: string;
  role: Role;
  /** A token is 192 random bits, so a slow hash would add nothing. */
  sha256: string;
  createdAt: number;
  createdBy: string;
}

/** One file for each token. Nothing is cached, so a revocation counts from the next request. */
export class NamedTokens {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = path.join(home, 'tokens');
  }

  async create(name: string, role: Role, by: string): Promise<TokenRecord & { token: string }> {
    const token = `helix_${name}_${randomBytes(24).toString('hex')}`;
    const sha256 = hashBytes(Buffer.from(token));
    const record = { format: FORMAT, name, role, sha256, createdAt: Date.now(), createdBy: by };
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const draft = path.join(this.#folder, `.${sha256}`);
    try {
      writeFileSync(draft, JSON.stringify(record), { mode: 0o600, flush: true });
      linkSync(draft, this.#fileOf(name));
    } catch (error) {
      if (!hasCode(error, 'EEXIST')) throw error;
      throw new HttpError(409, `There is a token named ${name}. Revoke it, or use another name.`);
    } finally {
      rmSync(draft, { force: true });
    }
    await syncPath(this.#folder);
    return { ...record, token };
  }

  /** Resolves to what was revoked; null if there was no such token. */
  async revoke(name: string): Promise<TokenRecord | null> {
    const record = this.named(name);
    if (!record) return null;
    rmSync(this.#fileOf(name), { force: true });
    await syncPath(this.#folder);
    return record;
  }

  async list(): Promise<TokenRecord[]> {
    const files = (await namesIn(this.#folder)).sort();
    return files.flatMap((file) => this.named(path.basename(file, '.json')) ?? []);
  }

  /** Comparing digests tells a caller nothing about the token, however long it takes. */
  matching(token: string): TokenRecord | null {
    const record = this.named(TOKEN.exec(token)?.[1] ?? '');
    return record?.sha256 === hashBytes(Buffer.from(token)) ? record : null;
  }

  named(name: string): TokenRecord | null {
    if (!TokenName.safeParse(name).success) return null;
    let record;
    try {
      record = JSON.parse(readFileSync(this.#fileOf(name), 'utf8')) as TokenRecord;
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return null;
      throw error;
    }
    // A newer format may restrict a token in ways that this version would not enforce.
    if (record.format === FORMAT) return record;
    throw new HttpError(409, `A newer HELIX made the token ${name}. Upgrade this one.`);
  }

  #fileOf(name: string): string {
    return path.join(this.#folder, `${name}.json`);
  }
}
