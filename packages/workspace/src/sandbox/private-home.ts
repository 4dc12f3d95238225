// The home folder that confined commands get. It starts with the user's settings for package managers,
// without their logins. The user's package caches show through it, and what is written there never
// reaches them. What was downloaded while none of an agent's code ran is kept for later tasks.
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { scanFolder } from '@helix/files';
import { decodeText } from '@helix/text';
import { CacheFolder } from '../cache-folder.ts';
import type { TaskContext } from '../task-context.ts';
import type { Overlay } from './rules.ts';

interface ToolHome {
  /** Below the home folder, unless `variable` names another place. */
  folder: string;
  variable?: string;
  /** Below `folder`. */
  caches: string[];
  settings?: string[];
  logins?: string[];
}

/** Where a download step leaves Python's wheels, since pip's own cache needs the index. */
export const WHEELS = '.cache/helix-wheels';
const PNPM_STORE = '.local/share/pnpm/store';

const TOOL_HOMES: ToolHome[] = [
  {
    folder: '.',
    caches: [
      PNPM_STORE,
      '.yarn/berry/cache',
      '.m2/repository',
      '.m2/wrapper',
      '.nuget/packages',
      WHEELS,
    ],
    settings: [
      ...[
        '.npmrc',
        '.yarnrc',
        '.yarnrc.yml',
        '.pip/pip.conf',
        '.config/pip/pip.conf',
        '.config/uv/uv.toml',
      ],
      ...[
        '.config/go/env',
        '.m2/settings.xml',
        '.tool-versions',
        '.asdfrc',
        '.config/mise/config.toml',
      ],
    ],
    logins: ['.netrc'],
  },
  { folder: '.npm', variable: 'npm_config_cache', caches: ['_cacache'] },
  {
    folder: '.cache',
    variable: 'XDG_CACHE_HOME',
    caches: [
      'pip',
      'uv',
      'pypoetry/cache',
      'pypoetry/artifacts',
      'yarn',
      'pnpm',
      'node/corepack',
      'go-build',
      'ms-playwright',
      'puppeteer',
      'Cypress',
    ],
  },
  {
    folder: '.cargo',
    variable: 'CARGO_HOME',
    caches: ['registry', 'git'],
    settings: ['config.toml'],
    logins: ['credentials.toml'],
  },
  { folder: 'go', variable: 'GOPATH', caches: ['pkg/sumdb'] },
  { folder: 'go/pkg/mod', variable: 'GOMODCACHE', caches: ['.'] },
  { folder: '.gradle', variable: 'GRADLE_USER_HOME', caches: ['caches', 'wrapper'] },
];

const LOGIN =
  /^[^=:\n]*(?:\/\/\S*:)?[^=:\n]*(?:auth|token|passw|secret|username|api_?key)[^=:\s]*["']?[ \t]*[=:" ].*$|<servers>[^]*<\/servers>|(?<=:\/\/)[^/@\s]+@/gim;
const MAX_LAYERS = 8;
const KEPT_HOURS = 24;

export class PrivateHome {
  /** On the machine. */
  readonly folder: string;
  readonly #users: TaskContext['environment'];
  readonly #store: CacheFolder;
  readonly #owner: string;
  /** Folders with earlier downloads, the oldest first. */
  #layers: string[] = [];
  #files = 0;

  /** All tasks with one `owner` share their downloads. */
  static async create(folder: string, owner: string, context: TaskContext): Promise<PrivateHome> {
    const home = new PrivateHome(folder, owner, context);
    for (const [name, text] of home.#userFiles('settings'))
      home.#write(name, text.replace(LOGIN, ''));
    await home.findDownloads();
    return home;
  }

  private constructor(folder: string, owner: string, { cache, environment }: TaskContext) {
    this.folder = folder;
    this.#owner = `${owner}-`;
    this.#users = environment;
    this.#store = new CacheFolder(path.join(cache, 'downloads'), KEPT_HOURS);
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  }

  /** The variables that lead the tools here, if a command sees this folder at `place`. */
  variablesAt(place: string): Record<string, string> {
    const named = TOOL_HOMES.flatMap(({ folder, variable }) =>
      variable ? [[variable, path.join(place, folder)] as const] : [],
    );
    // pnpm would else look for a place on the workspace's own mount.
    if (!fs.existsSync(path.join(this.folder, '.config/pnpm')))
      this.#write('.config/pnpm/rc', `store-dir=${path.join(place, PNPM_STORE)}\n`);
    return Object.fromEntries(named);
  }

  /** With `lasting`, what is written lands in this folder. That is slower, since it ends with a sync. */
  overlaysAt(place: string, lasting: boolean): Overlay[] {
    return this.#caches().flatMap(([name, users]) => {
      const own = path.join(this.folder, name);
      const layers = [users, ...this.#layers.map((it) => path.join(it, name))].filter((it) =>
        fs.existsSync(it),
      );
      if (layers.length === 0) return [];
      const work = path.join(`${this.folder}-work`, name);
      for (const folder of lasting ? [own, work] : [own]) fs.mkdirSync(folder, { recursive: true });
      const target = path.join(place, name);
      return lasting
        ? { target, layers, upper: { folder: own, work } }
        : { target, layers: [...layers, own], upper: null };
    });
  }

  async findDownloads(): Promise<void> {
    const keys = (await this.#store.keysStartingWith(this.#owner)).sort().slice(-MAX_LAYERS);
    const found = await Promise.all(keys.map((key) => this.#store.find(key)));
    this.#layers = found.filter((layer) => layer !== null);
  }

  /** For a sandbox that has no overlays. Each layer then has all of the one before it. */
  async copyDownloads(): Promise<void> {
    const [newest] = this.#layers.splice(0).reverse();
    if (newest === undefined) return;
    await cp(newest, this.folder, { recursive: true, verbatimSymlinks: true, force: false });
    this.#files = await this.#countFiles();
  }

  /** Call it only if none of an agent's code has run here. */
  async keepDownloads(): Promise<void> {
    const files = await this.#countFiles();
    if (files <= this.#files) return;
    this.#files = files;
    await this.#store.add(`${this.#owner}${Date.now()}-${randomUUID()}`, async (layer) => {
      for (const name of this.#filledCaches()) {
        // An overlay marks a deleted file with a device.
        const filter = (file: string): boolean => !fs.lstatSync(file).isCharacterDevice();
        await cp(path.join(this.folder, name), path.join(layer, name), {
          recursive: true,
          verbatimSymlinks: true,
          filter,
        });
      }
    });
  }

  /** The user's files that hold a login for a registry, by their names below the home folder. */
  findLogins(): Map<string, string> {
    const settings = this.#userFiles('settings').filter(
      ([, text]) => text.replace(LOGIN, '') !== text,
    );
    return new Map([...settings, ...this.#userFiles('logins')]);
  }

  addLogins(logins: Map<string, string>): void {
    for (const [name, text] of logins) this.#write(name, text);
  }

  #write(name: string, text: string): void {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: 0o600 });
  }

  #userFiles(kind: 'settings' | 'logins'): [name: string, text: string][] {
    return this.#places(kind).flatMap(([name, file]) =>
      fs.existsSync(file) ? [[name, decodeText(fs.readFileSync(file))]] : [],
    );
  }

  #caches(): [name: string, users: string][] {
    return this.#places('caches');
  }

  /** Each with its name below a home folder, and where the user has it. */
  #places(kind: 'caches' | 'settings' | 'logins'): [string, string][] {
    return TOOL_HOMES.flatMap((tool) => {
      const users =
        this.#users[tool.variable ?? ''] ?? path.join(this.#users.HOME ?? '/', tool.folder);
      return (tool[kind] ?? []).map((name): [string, string] => [
        path.join(tool.folder, name),
        path.join(users, name),
      ]);
    });
  }

  #filledCaches(): string[] {
    const isFilled = (folder: string): boolean =>
      fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === true &&
      fs.readdirSync(folder).length > 0;
    return this.#caches().flatMap(([name]) => (isFilled(path.join(this.folder, name)) ? name : []));
  }

  async #countFiles(): Promise<number> {
    let count = 0;
    for (const name of this.#filledCaches()) {
      for await (const _file of scanFolder(path.join(this.folder, name))) count += 1;
    }
    return count;
  }
}
