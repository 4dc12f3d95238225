/** The kinds that a worker finds on its PATH, and their programs, in the order in which a default is chosen. */
export const AGENT_PROGRAMS = { 'claude-code': 'claude', codex: 'codex', gemini: 'gemini' };

export type InstallableKind = keyof typeof AGENT_PROGRAMS;
export type AgentKind = InstallableKind | 'acp' | 'openai' | 'command';

export const INSTALLABLE_AGENTS = Object.keys(AGENT_PROGRAMS) as InstallableKind[];

export interface Agent {
  name: string;
  kind: AgentKind;
  /** A program's path or name for the installable kinds; a shell line for `acp` and `command`. */
  command: string | null;
  args: string[];
  model: string | null;
  baseUrl: string | null;
  apiKeyEnv: string | null;
  env: Record<string, string>;
  fallback: string | null;
  maxConcurrent: number | null;
  maxTurns: number | null;
  idleTimeoutMs: number;
  /** Folders outside the workspace that a sandbox lets it write. `~/` is the worker's home. */
  stateFolders?: string[];
  /** By name. */
  mcp?: Record<string, McpServer>;
}

export type McpServer =
  { command: string; args: string[]; env: Record<string, string> } | { url: string };

/** The name of HELIX's own MCP server, which gives an agent the tool `ask`. */
export const OWN_MCP_SERVER = 'helix';

/** Whether its program has a default model, and says afterwards which one it used. */
export function reportsModel({ kind }: Agent): boolean {
  return kind in AGENT_PROGRAMS;
}

/** The name or path of an installable agent's program. Null for the other kinds. */
export function programOf({ kind, command }: Agent): string | null {
  return kind in AGENT_PROGRAMS ? (command ?? AGENT_PROGRAMS[kind as InstallableKind]) : null;
}

/** Dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cachedInput?: number;
}

/** What an agent may do unasked. Reading is always allowed. */
export interface Permissions {
  edit: boolean;
  run: boolean;
}

export interface ModelUsage {
  /** Null if neither the agent nor the price table knows. */
  usd: number | null;
  inputTokens: number;
  outputTokens: number;
  model: string | null;
}

/** What one task has used so far. Its `model` is the one that wrote most. */
export interface Usage extends ModelUsage {
  /** The agent gave no final figure. */
  atLeast: boolean;
  /** HELIX's own guess, which may be too high. */
  estimated?: true;
  /** Each model's part, if there were several. Replies of unknown cost are a part of their own. */
  models?: ModelUsage[];
}

/** The dollars that count against a budget. `usd` is null if the main part's are unknown, but the others' may not be. */
export function knownUsd(usage: Usage): number {
  return usage.usd ?? (usage.models ?? []).reduce((sum, { usd }) => sum + (usd ?? 0), 0);
}

/** A limit on what may be spent. */
export interface Budget {
  usd?: number;
  tokens?: number;
  /** Nobody chose it. Its dollars count for models that have a price, and its tokens for the others. */
  isDefault?: true;
}

export const DEFAULT_BUDGET = { usd: 50, tokens: 50_000_000, isDefault: true } as const;
