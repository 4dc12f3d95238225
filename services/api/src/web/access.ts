import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isIPv4 } from 'node:net';
import path from 'node:path';
import type { Role } from '@helix/client';
import type { ServiceSettings } from '@helix/project';
import { HttpError } from './http-error.ts';
import { NamedTokens } from './named-tokens.ts';

export type { Role };

/** Each may do all that those before it may. */
const ROLES: Role[] = ['viewer', 'operator', 'admin'];

export interface Caller {
  name: string;
  role: Role;
}

export interface SessionCookie {
  name: string;
  value: string;
  maxAgeMs: number;
}

type AccessSettings = Pick<ServiceSettings, 'auth' | 'host' | 'token' | 'home' | 'homeId'>;

/** Whoever has HELIX_TOKEN. */
export const OWNER: Caller = { name: 'owner', role: 'admin' };
const CODE_LIFE_MS = 60_000;
const SESSION_LIFE_MS = 30 * 24 * 3_600_000;

/** Decides who is calling, and whether they may. */
export class Access {
  readonly tokens: NamedTokens;
  /** Cookies ignore ports, so two homes on one machine need different names. */
  readonly cookieName: string;
  readonly #settings: AccessSettings;
  /** Unused sign-in codes, with the session that each opens. */
  readonly #codes = new Map<string, { lapses: number; session: string }>();

  #lastExpiry = 0;
  /** Answers that are still being sent, such as streams. */
  readonly #open = new Set<ServerResponse>();

  constructor(settings: AccessSettings) {
    if (settings.auth === 'none' && !isLoopback(settings.host)) {
      throw new Error(
        `HELIX_AUTH=none would let anyone who can reach ${settings.host} run commands here. ` +
          'Unset it, or set HELIX_HOST to 127.0.0.1.',
      );
    }
    this.#settings = settings;
    this.tokens = new NamedTokens(settings.home);
    this.cookieName = `helix_${sha256(settings.homeId).toString('hex', 0, 4)}`;
  }

  /** Any web page can make a browser call a loopback port, under its own name if it likes. */
  refuseForeign(request: IncomingMessage): void {
    if (!isLoopback(this.#settings.host)) return;
    const { host = '' } = request.headers;
    if (!isLoopback(host.replace(/:\d+$/, ''))) {
      throw new HttpError(403, `The host "${host}" is refused. Use 127.0.0.1 or localhost.`);
    }
    refuseForeignOrigin(request);
  }

  authorize(request: IncomingMessage, role: Role): Caller {
    const caller = this.#identify(request);
    if (ROLES.indexOf(caller.role) >= ROLES.indexOf(role)) return caller;
    throw new HttpError(
      403,
      `This needs the role ${role}, and ${caller.name} has the role ${caller.role}.`,
    );
  }

  /** Has the answer cut off if its caller loses their access before it ends. */
  watch(response: ServerResponse): void {
    this.#open.add(response.once('close', () => this.#open.delete(response)));
  }

  /** Cuts off every open answer whose caller is no longer known, but for `except`. */
  closeLapsed(except: ServerResponse): void {
    for (const response of this.#open) {
      try {
        if (response !== except) this.#identify(response.req);
      } catch {
        response.destroy();
      }
    }
  }

  /** Ends the request's sign-in for good, in every browser that has a copy of its cookie. */
  async signOut(request: IncomingMessage): Promise<void> {
    if (!this.#signedIn(request)) return;
    const file = this.#signedOutFile(this.#cookieOf(request));
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(file, '', { flush: true });
    // A name starts with the time at which its cookie lapses anyway.
    for (const name of await readdir(path.dirname(file))) {
      if (parseInt(name) < Date.now())
        await rm(path.join(path.dirname(file), name), { force: true });
    }
  }

  /** A code is what goes into a URL, and so into a browser's history, in place of the token. */
  issueCode({ name }: Caller, now = Date.now()): string {
    for (const [code, { lapses }] of this.#codes) if (lapses <= now) this.#codes.delete(code);
    const code = randomBytes(24).toString('base64url');
    // The time also tells one sign-in from another.
    this.#lastExpiry = Math.max(now + SESSION_LIFE_MS, this.#lastExpiry + 1);
    const session = this.#session(name, this.#lastExpiry);
    this.#codes.set(code, { lapses: now + CODE_LIFE_MS, session });
    return code;
  }

  redeemCode(code: string, now = Date.now()): SessionCookie {
    const { lapses = 0, session = '' } = this.#codes.get(code) ?? {};
    this.#codes.delete(code);
    if (lapses <= now) throw new HttpError(401, 'This link is used up. Run `helix ui` again.');
    return { name: this.cookieName, value: session, maxAgeMs: SESSION_LIFE_MS };
  }

  #identify(request: IncomingMessage): Caller {
    if (this.#settings.auth === 'none') return OWNER;
    const bearer = /^bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (bearer !== undefined) {
      if (isSame(bearer, this.#settings.token)) return OWNER;
      const named = this.tokens.matching(bearer);
      if (named) return { name: named.name, role: named.role };
      throw new HttpError(401, 'The token is wrong. `helix token` on the server prints it.');
    }
    const signedIn = this.#signedIn(request);
    if (signedIn) {
      refuseForeignOrigin(request);
      return signedIn;
    }
    throw new HttpError(
      401,
      'Send "Authorization: Bearer TOKEN" with the token that `helix token` prints, ' +
        'or sign a browser in with `helix ui`.',
    );
  }

  #cookieOf({ headers }: IncomingMessage): string {
    const prefix = `${this.cookieName}=`;
    const cookie = headers.cookie?.split(/; */).find((pair) => pair.startsWith(prefix));
    return cookie?.slice(prefix.length) ?? '';
  }

  #signedOutFile(cookie: string): string {
    return path.join(
      this.#settings.home,
      'signed-out',
      `${parseInt(cookie)}-${sha256(cookie).toString('hex')}`,
    );
  }

  #signedIn(request: IncomingMessage): Caller | null {
    const value = this.#cookieOf(request);
    const [time, encodedName = ''] = value.split('.');
    const [expires, name] = [Number(time), Buffer.from(encodedName, 'base64url').toString()];
    if (!(expires > Date.now() && isSame(value, this.#session(name, expires)))) return null;
    if (existsSync(this.#signedOutFile(value))) return null;
    if (name === OWNER.name) return OWNER;
    const named = this.tokens.named(name);
    return named && { name, role: named.role };
  }

  /** Signed with the API's token and the caller's: it survives a restart, and ends with either. */
  #session(name: string, expires: number): string {
    const claim = `${expires}.${Buffer.from(name).toString('base64url')}`;
    const signed = `session.${claim}.${this.tokens.named(name)?.sha256 ?? ''}`;
    return `${claim}.${createHmac('sha256', this.#settings.token).update(signed).digest('base64url')}`;
  }
}

function refuseForeignOrigin({ headers: { origin, host } }: IncomingMessage): void {
  if (origin === undefined || origin === `http://${host}` || origin === `https://${host}`) return;
  throw new HttpError(403, `Requests from pages of ${origin} are refused.`);
}

function isLoopback(host: string): boolean {
  if (isIPv4(host)) return host.startsWith('127.');
  return ['localhost', '::1', '[::1]'].includes(host.toLowerCase());
}

/** Hashing first gives both sides one length, so the time tells nothing about either. */
function isSame(a: string, b: string): boolean {
  return timingSafeEqual(sha256(a), sha256(b));
}

function sha256(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
