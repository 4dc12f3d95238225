// What an agent gets besides its workspace: a folder for its state, and in a sandbox its program, its servers and its login.
import { existsSync, realpathSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { type Agent, programOf } from '@helix/model';
import { findProgram, type SandboxAccess, type TaskSandbox } from '@helix/workspace';
import { ADAPTERS } from '../adapters/registry.ts';
import type { RecordFolder, Variables } from '../session/adapter.ts';
import type { HistoryFolder } from '../session/history.ts';
import { PrivateState } from './private-state.ts';

/** Agents that note each reply's tokens in a folder under their own name. */
const RECORDING_PROGRAMS = ['cline', 'copilot', 'goose', 'kilo', 'opencode', 'pi', 'qwen'];

export interface AgentAccess {
  /** Null where the agent works in the user's own state folder. */
  state: PrivateState | null;
  /** Where its program may write its conversation. */
  historyFolders: HistoryFolder[];
  recordFolders: RecordFolder[];
  access: SandboxAccess;
}

/** `folder` is one of the attempt's own. */
export async function grantAccess(
  agent: Agent,
  env: Variables,
  sandbox: TaskSandbox | null,
  folder: string,
): Promise<AgentAccess> {
  const state = ADAPTERS[agent.kind].state?.(env);
  const own = state ? PrivateState.open(state, sandbox, folder) : null;
  const users = state && !own ? state : null;
  const named = (agent.stateFolders ?? []).map((it) =>
    path.resolve(env.HOME ?? '/', it.replace(/^~\//, '')),
  );
  const writable = [...(users ? [users.folder] : []), ...named];
  // Only what exists can be mounted, and on a first run the agent has made nothing yet.
  for (const it of writable) await mkdir(it, { recursive: true, mode: 0o700 });

  const historyFolders: HistoryFolder[] = [];
  if (state) {
    const root = own?.folder ?? realpathSync(state.folder);
    historyFolders.push({ path: path.join(root, state.conversations), isUsers: !own });
  } else if (agent.kind === 'acp' || agent.kind === 'command') {
    historyFolders.push({ path: sandbox?.home.folder ?? folder, isUsers: false });
    const listed = named.map((it) => realpathSync(it));
    const vendors = sandbox?.replacesHome ? [] : vendorsFolders(env, listed);
    historyFolders.push(...[...listed, ...vendors].map((it) => ({ path: it, isUsers: true })));
    if (!sandbox) historyFolders.push(...sharedFolders(env));
  }
  const recordFolders = historyFolders.flatMap(recordFoldersIn);
  if (!sandbox) return { state: own, historyFolders, recordFolders, access: {} };

  const guarded = users?.instructions?.map((it) => path.join(users.folder, it)) ?? [];
  const beside = Object.keys(users?.settings ?? {}).filter(
    (it) => path.dirname(it) !== users?.folder,
  );
  const access = {
    programs: programsOf(agent).flatMap((word) => findProgram(word, env.PATH ?? '', '/') ?? []),
    readable: [...(state?.readable ?? []), ...guarded],
    writable: [...writable, ...beside],
    hosts: hostsOf(agent, env),
  };
  return { state: own, historyFolders, recordFolders, access };
}

/** An agent of no vendor's kind is often a vendor's program, or is built on one, and then keeps its sessions where that does. */
function vendorsFolders(env: Variables, listed: string[]): string[] {
  return Object.values(ADAPTERS)
    .flatMap((adapter) => adapter.state?.(env) ?? [])
    .map(({ folder, conversations }) =>
      path.join(existsSync(folder) ? realpathSync(folder) : folder, conversations),
    )
    .filter((folder) => !listed.some((it) => `${folder}/`.startsWith(`${it}/`)));
}

/** Where programs make a folder under their own name. */
function sharedFolders({ HOME = '/', XDG_DATA_HOME, XDG_CONFIG_HOME }: Variables): HistoryFolder[] {
  const shared = (folder: string, prefix: string): HistoryFolder => ({
    path: existsSync(folder) ? realpathSync(folder) : folder,
    isUsers: true,
    prefix,
  });
  return [
    shared(HOME, '.'),
    shared(XDG_DATA_HOME || path.join(HOME, '.local/share'), ''),
    shared(XDG_CONFIG_HOME || path.join(HOME, '.config'), ''),
  ];
}

function recordFoldersIn({ prefix, ...folder }: HistoryFolder): RecordFolder[] {
  if (prefix === undefined) return [folder];
  return RECORDING_PROGRAMS.map((it) => ({ ...folder, path: path.join(folder.path, prefix + it) }));
}

function programsOf(agent: Agent): string[] {
  const program = programOf(agent);
  // A shell line may name an interpreter and its script.
  const words = program ? [program] : (agent.command?.match(/[^\s'"]+/g)?.slice(0, 2) ?? []);
  const servers = Object.values(agent.mcp ?? {}).flatMap((it) =>
    'command' in it ? it.command : [],
  );
  return [...words, ...servers];
}

function hostsOf(agent: Agent, env: Variables): string[] {
  const hostsIn = (urls: unknown[]): string[] =>
    urls.flatMap((url) => (typeof url === 'string' && URL.canParse(url) ? new URL(url).host : []));
  const servers = hostsIn(Object.values(agent.mcp ?? {}).map((it) => 'url' in it && it.url));
  // The built-in agent makes its requests from outside.
  if (programOf(agent) === null) return agent.kind === 'acp' ? servers : [];
  const named = Object.entries(env).map(([name, value]) => name.endsWith('_BASE_URL') && value);
  const vendors = agent.baseUrl === null ? (ADAPTERS[agent.kind].hosts ?? []) : [];
  return [...vendors, ...hostsIn([agent.baseUrl, ...named]), ...servers];
}
