// What a sandbox gives an agent besides its workspace: its program, its model's server and its login.
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { type Agent, programOf } from '@helix/model';
import { findProgram, type SandboxAccess, type TaskSandbox } from '@helix/workspace';
import { ADAPTERS } from '../adapters/registry.ts';
import type { Variables } from '../session/adapter.ts';
import { PrivateState } from './private-state.ts';

export interface AgentAccess extends SandboxAccess {
  /** Null where the agent works in the user's own state folder. */
  state: PrivateState | null;
}

export async function grantAccess(
  agent: Agent,
  env: Variables,
  sandbox: TaskSandbox | null,
): Promise<AgentAccess> {
  if (!sandbox) return { state: null };
  const { state: stateOf, hosts = [] } = ADAPTERS[agent.kind];
  const state = stateOf?.(env);
  const own = state && sandbox.replacesHome ? new PrivateState(state, sandbox) : null;
  const named = (agent.stateFolders ?? []).map((it) =>
    path.resolve(env.HOME ?? '/', it.replace(/^~\//, '')),
  );
  const folders = state && !own ? [state.folder, ...named] : named;
  // Only what exists can be mounted, and on a first run the agent has made nothing yet.
  for (const folder of folders) await mkdir(folder, { recursive: true, mode: 0o700 });
  const guarded = state && !own ? state.instructions.map((it) => path.join(state.folder, it)) : [];

  // A shell line may name an interpreter and its script.
  const program = programOf(agent);
  const words = program ? [program] : (agent.command?.match(/[^\s'"]+/g)?.slice(0, 2) ?? []);
  const servers = [
    agent.baseUrl,
    ...Object.entries(env).map(([name, value]) => (name.endsWith('_BASE_URL') ? value : null)),
  ];
  const chosen = servers
    .filter((url) => typeof url === 'string' && URL.canParse(url))
    .map((url) => new URL(String(url)).host);
  return {
    state: own,
    programs: words.flatMap((word) => findProgram(word, env.PATH ?? '', '/') ?? []),
    readable: [...(state?.readable ?? []), ...guarded],
    writable: [
      ...folders,
      ...(own
        ? []
        : Object.keys(state?.settings ?? {}).filter((it) => !it.startsWith(`${state?.folder}/`))),
    ],
    // The built-in agent calls its model from outside.
    hosts: program ? (agent.baseUrl === null ? [...hosts, ...chosen] : chosen) : [],
  };
}
