import { mkdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import type { Agent } from '@helix/model';
import { findProgram } from '@helix/workspace';
import type { Variables } from '../adapter.ts';
import { ADAPTERS } from '../registry.ts';

/** What a sandbox must show an agent beside its workspace: its program, and its own state. */
export async function sandboxNeeds(
  agent: Agent,
  env: Variables,
): Promise<{ readable: string[]; writable: string[] }> {
  const state = ADAPTERS[agent.kind].state?.(env);
  const named = (agent.stateFolders ?? []).map((folder) =>
    path.resolve(env.HOME ?? '/', folder.replace(/^~\//, '')),
  );
  const folders = state ? [state.folder, ...named] : named;
  // Only what exists can be mounted, and on a first run the agent has made nothing yet.
  for (const folder of folders) await mkdir(folder, { recursive: true, mode: 0o700 });
  return {
    readable: await installationOf(agent, env),
    writable: [...folders, ...(state?.files ?? [])],
  };
}

/** A program from npm is a link into a package that needs its neighbours. */
async function installationOf({ kind, command }: Agent, env: Variables): Promise<string[]> {
  const { program } = ADAPTERS[kind];
  const name = program ? (command ?? program.name) : command?.trim().split(/\s/)[0];
  const found = name ? findProgram(name, env.PATH ?? '', '/') : null;
  return found === null ? [] : [(await realpath(found)).replace(/(?<=\/node_modules)\/.*/, '')];
}
