/**
 * An agent gets an empty folder in place of the user's `~/.claude`, `~/.codex` or `~/.gemini`.
 * So it reads none of their conversations, and nothing that it leaves there outlasts the attempt.
 *
 * Only the login is shared. A refresh token works once, and programs replace its file by a rename,
 * which a mount would not survive. So the file is copied each way as soon as either side changes it.
 */
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import path from 'node:path';
import { decodeText } from '@helix/text';
import type { TaskSandbox } from '@helix/workspace';
import type { AgentState, Variables } from '../session/adapter.ts';
import { parseJson } from '../session/json.ts';

/** Changes are also noticed at once, where the system can watch a folder. */
const POLL_MS = 500;
const LARGEST_LOGIN_BYTES = 256 * 1024;

export class PrivateState {
  /** Where it really is. */
  readonly folder: string;
  /** What leads the program there. */
  readonly env: Variables;
  /** Every text that a login file has had. */
  readonly loginTexts = new Map<string, string>();
  readonly #users: string;
  /** By name: what both sides had when they last agreed. */
  readonly #agreed = new Map<string, string>();
  readonly #stop: (() => void)[] = [];

  /** A sandbox mounts it over the user's. Else a variable leads there, unless the login is tied to its path. */
  static open(
    state: AgentState,
    sandbox: TaskSandbox | null,
    scratch: string,
  ): PrivateState | null {
    if (sandbox?.replacesHome) {
      return new PrivateState(state, sandbox.replace(state.folder), sandbox.home.folder, {});
    }
    if (!state.movedTo) return null;
    const folder = path.join(scratch, 'state', state.name);
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    return new PrivateState(state, folder, folder, state.movedTo(folder));
  }

  private constructor(
    { folder, logins, settings }: AgentState,
    own: string,
    home: string,
    env: Variables,
  ) {
    this.folder = own;
    this.env = env;
    this.#users = folder;
    for (const [file, keep] of Object.entries(settings)) {
      if (!fs.existsSync(file)) continue;
      const place = path.dirname(file) === folder ? own : home;
      replaceFile(path.join(place, path.basename(file)), keep(decodeText(fs.readFileSync(file))));
    }
    for (const name of logins)
      if (fs.existsSync(path.join(folder, name))) this.#agreed.set(name, '');
    if (this.#agreed.size === 0) return;
    this.syncOnce();
    const timer = setInterval(() => this.syncOnce(), POLL_MS);
    this.#stop.push(() => clearInterval(timer));
    for (const side of [folder, this.folder]) this.#watch(side);
  }

  /** If both sides have changed, the user's counts. A file that is half written waits for the next pass. */
  syncOnce(): void {
    for (const [name, agreed] of this.#agreed) {
      try {
        const [users, own] = [
          fs.realpathSync(path.join(this.#users, name)),
          path.join(this.folder, name),
        ];
        const theirs = readLogin(users);
        const [text, target] = theirs === agreed ? [readLogin(own), users] : [theirs, own];
        if (text === agreed || (target === users && parseJson(text) === undefined)) continue;
        replaceFile(target, text);
        this.#agreed.set(name, text);
        this.loginTexts.set(text, name);
      } catch {
        // The user has signed out, or the agent has put something else in the file's place.
      }
    }
  }

  close(): void {
    for (const stop of this.#stop) stop();
    this.syncOnce();
  }

  #watch(folder: string): void {
    try {
      const watcher = fs.watch(folder, () => this.syncOnce()).on('error', () => undefined);
      this.#stop.push(() => watcher.close());
    } catch {
      // The system has no watch left to give.
    }
  }
}

/** The agent could have made it a link to another of the user's files, or a pipe. */
function readLogin(file: string): string {
  const handle = fs.openSync(
    file,
    fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK,
  );
  try {
    const stats = fs.fstatSync(handle);
    if (!stats.isFile() || stats.size > LARGEST_LOGIN_BYTES)
      throw new Error(`${file} is no login.`);
    return fs.readFileSync(handle, 'utf8');
  } finally {
    fs.closeSync(handle);
  }
}

function replaceFile(file: string, text: string): void {
  const draft = `${file}.${randomUUID()}`;
  fs.writeFileSync(draft, text, { mode: 0o600, flag: 'wx' });
  fs.renameSync(draft, file);
}
