import fs from 'node:fs';
import path from 'node:path';
import { AGENT_PROGRAMS } from '@helix/model';
import { tempFolder } from './folders.ts';

const AGENTS = [...Object.values(AGENT_PROGRAMS), 'goose', 'opencode', 'aider', 'qwen'];

/**
 * For a test that waits for a failure to be noticed: a silent worker is missed after 5 s, and a dead
 * scheduler after 1. Others leave it out, since a busy process would count as dead as quickly.
 */
export const FAST_CLOCKS = { HELIX_CLOCK_SCALE: '0.25' };

export const CONFINED = { HELIX_SANDBOX: 'auto' };

let safePath: string | undefined;

/** An environment with none of the caller's keys, settings or agent programs. */
export function cleanEnvironment(more: Record<string, string> = {}): Record<string, string> {
  safePath ??= pathWithout(AGENTS);
  return { PATH: safePath, HOME: tempFolder(), TMPDIR: tempFolder(), LANG: 'C.UTF-8', ...more };
}

/** PATH without these programs. A folder that has one gives way to links to all its other files. */
export function pathWithout(programs: string[], original = process.env.PATH): string {
  const folders = new Set(original.split(path.delimiter).filter((dir) => path.isAbsolute(dir)));
  return [...folders]
    .map((folder) => {
      if (!programs.some((name) => fs.existsSync(path.join(folder, name)))) return folder;
      const mirror = tempFolder();
      fs.chmodSync(mirror, 0o755);
      for (const name of fs.readdirSync(folder)) {
        if (programs.includes(name)) continue;
        fs.symlinkSync(path.join(folder, name), path.join(mirror, name));
      }
      return mirror;
    })
    .join(path.delimiter);
}

export function findProgram(name: string): string | undefined {
  return process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
}
