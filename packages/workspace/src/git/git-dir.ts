import { mkdirSync, writeFileSync } from 'node:fs';
import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { removeFolder } from '../remove-folder.ts';
import type { CloneState } from './clone-state.ts';

const SHA1_LENGTH = 40;
const GLOBAL_ATTRIBUTES = 'info/global-attributes';

export interface GitDirOptions {
  base: string;
  /** The commits at which its history is cut off. By default, the base. */
  roots?: string[] | undefined;
  head?: string;
  /** Object folders that it reads too. */
  borrows?: string[];
  clone?: CloneState;
}

/** Makes an empty repository. `git init` would cost a process, and read the user's templates. */
export function makeGitDir(
  gitDir: string,
  { base, roots = [base], head = base, borrows = [], clone = {} }: GitDirOptions,
): void {
  for (const folder of ['objects/info', 'objects/pack', 'refs/heads', 'info']) {
    mkdirSync(path.join(gitDir, folder), { recursive: true });
  }
  const isMac = process.platform === 'darwin';
  const config = [
    '[core]',
    'repositoryformatversion = 1',
    `precomposeunicode = ${isMac}`,
    `ignorecase = ${isMac}`,
    'quotepath = false',
    // An attempt's own git reads the user's settings too. These would get in its way.
    'autocrlf = false',
    'hooksPath = .git/hooks',
    ...(clone.abbrev ? [`abbrev = ${clone.abbrev}`] : []),
    ...(clone.globalAttributes
      ? [`attributesFile = ${JSON.stringify(path.join(gitDir, GLOBAL_ATTRIBUTES))}`]
      : []),
    '[filter "lfs"]',
    'process = git-lfs filter-process',
    'required = true',
    // Without a driver that fails, git would merge the pointers as text.
    '[merge "lfs"]',
    'driver = false',
    '[submodule]',
    'active = .',
    '[commit]',
    'gpgsign = false',
    '[extensions]',
    `objectformat = ${base.length === SHA1_LENGTH ? 'sha1' : 'sha256'}`,
    '[checkout]',
    'workers = 0',
    '[user]',
    'name = HELIX',
    'email = helix@localhost',
  ];
  const files = {
    config,
    HEAD: [head],
    shallow: roots,
    'objects/info/alternates': borrows,
    'packed-refs': (clone.tags ?? []).map(({ name, id }) => `${id} refs/tags/${name}`),
    'info/exclude': clone.exclude ?? [],
    'info/attributes': clone.attributes ?? [],
    [GLOBAL_ATTRIBUTES]: clone.globalAttributes ?? [],
  };
  for (const [name, lines] of Object.entries(files)) {
    // Even an empty `shallow` makes a repository shallow.
    if (lines.length === 0) continue;
    writeFileSync(path.join(gitDir, name), lines.map((line) => `${line}\n`).join(''));
  }
}

export async function withTemporaryFolder<Value>(
  use: (folder: string) => Promise<Value>,
): Promise<Value> {
  const folder = await realpath(await mkdtemp(path.join(tmpdir(), 'helix-git-')));
  try {
    return await use(folder);
  } finally {
    await removeFolder(folder);
  }
}
