import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { mustDownload } from './downloads.ts';
import { checkout, tempFolder } from './folders.ts';

export type AgentProgram = 'claude' | 'codex' | 'gemini';

// The marker comes last, so an installation that was cut off is done again.
const INSTALL = `test -e installed && exit
cp "$1/package.json" "$1/package-lock.json" . &&
npm ci --ignore-scripts --no-audit --no-fund &&
eval "$2" &&
touch installed`;

/** The full path of a pinned agent program. The first call on a machine installs all three. */
export async function agentProgram(name: AgentProgram): Promise<string> {
  const folder = await install('', 'node node_modules/@anthropic-ai/claude-code/install.cjs');
  return path.join(folder, 'node_modules/.bin', name);
}

/** Only the long tests run these, so each is installed apart. */
export async function acpProgram(name: 'opencode' | 'goose'): Promise<string> {
  const folder = await install(name, 'true');
  const prefix = name === 'goose' ? '@aaif/goose-binary' : name;
  return path.join(folder, `node_modules/${prefix}-linux-${process.arch}/bin/${name}`);
}

async function install(set: string, lastStep: string): Promise<string> {
  const pins = path.join(checkout, 'tests/agent-programs', set);
  const lockfile = fs.readFileSync(path.join(pins, 'package-lock.json'));
  const version = createHash('sha256').update(lockfile).digest('hex').slice(0, 12);
  const cache = process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache');
  const folder = path.join(cache, 'helix-tests', `agent-programs-${version}`);
  if (!fs.existsSync(path.join(folder, 'installed'))) {
    fs.mkdirSync(folder, { recursive: true });
    const argv = ['flock', 'lock', 'sh', '-c', INSTALL, 'sh', pins, lastStep];
    await mustDownload(argv, { cwd: folder });
  }
  return folder;
}

/** A folder for PATH that holds this pinned program and no other. */
export async function folderWithAgent(name: AgentProgram): Promise<string> {
  const folder = tempFolder();
  fs.symlinkSync(await agentProgram(name), path.join(folder, name));
  return folder;
}
