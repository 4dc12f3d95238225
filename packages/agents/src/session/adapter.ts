import type { Agent, Budget, McpServer, Permissions } from '@helix/model';
import type { ProcessRunner } from '@helix/workspace';
import type { History, HistoryFolder } from './history.ts';
import type { Meter } from './meter.ts';
import type { Transcript } from './transcript.ts';

export type Variables = Readonly<Record<string, string | undefined>>;

/** All that HELIX knows about one kind of agent. */
export interface Adapter {
  /** Where an installable agent's program comes from. */
  npmPackage?: string;
  /** The worker's variables that it gets: `secret` ones are masked, `plain` ones are settings. */
  variables?: {
    secret: string[];
    plain: string[];
    /** Those of the cloud that these variables choose. One that is named like a key is masked. */
    ofProvider?(env: Variables): string[];
  };
  /** Variables that the user has set in the program's own settings. */
  settingsEnv?(env: Variables): Record<string, string>;
  /** Where it finds skills by itself, from the working folder. Others are told in the prompt. */
  skillsFolder?: string;
  state?(env: Variables): AgentState;
  /** Its vendor's servers, which a narrowed network leaves open. */
  hosts?: string[];
  /** Files that show, by being there, that someone has signed in. */
  loginFiles?(env: Variables): string[];
  /** What to do when its key or login is refused. */
  loginAdvice: string;
  run(conversation: Conversation): Promise<Outcome>;
}

/** What an agent's program keeps in the user's home. */
export interface AgentState {
  folder: string;
  /** Its usual name. */
  name: string;
  /** The folder in it that has the conversations. */
  conversations: string;
  /** The variables that make the program use another folder. Left out if it would not find its login there. */
  movedTo?: (folder: string) => Variables;
  /** The files in it that hold the login. They are JSON, and change when it is refreshed. */
  logins: string[];
  /** By path: files that the login needs a part of, each with what takes that part from its text. */
  settings: Record<string, (text: string) => string>;
  /** What in it steers the user's next start. Where the folder can't be replaced, these are read-only. */
  instructions?: string[];
  /** Logins of a cloud, which lie elsewhere. */
  readable: string[];
}

/** One attempt's conversation, as an adapter sees it. */
export interface Conversation {
  agent: Agent;
  model: string | null;
  /** If `history.resumes` is set, it has only what is new to that conversation. */
  prompt: string;
  history: History;
  /** By name. */
  mcp: Record<string, McpServer>;
  permissions: Permissions;
  cap: Budget | null;
  workdir: Workdir;
  /** Instruction files whose text is in the prompt, and which the agent should not load again. */
  quotedFiles: string[];
  /** A person reads along, so its text is wanted piece by piece. */
  chat?: boolean;
  /** The value of the variable that `api_key_env` names. */
  apiKey: string | null;
  transcript: Transcript;
  meter: Meter;
  /** Fires on a cancel, a timeout, silence or a spent cap. */
  signal: AbortSignal;
  /** Says that the agent is not silent. */
  resetIdleTimer(): void;
  /** Says that it is about to pay for another request, where no tool's result shows that. */
  stopIfCapped(): void;
  /** Says that its last word is in, so that the time it takes to exit is not held against it. */
  finished(): void;
}

/** Where an attempt works. */
export interface Workdir {
  /** Those of the private copy, with no link in their paths. */
  folders: string[];
  workingFolder: string;
  env: Record<string, string>;
  processes: ProcessRunner;
  /** The sandbox leads its requests through a proxy of its own. */
  isProxied?: boolean;
  /** For files that are no part of the result. The program sees it under the same path. */
  scratch: string;
  /** Where the program's state folder really is, and what leads it there. Null if it is the user's own. */
  state: { folder: string; env: Variables } | null;
  /** Where an agent of no vendor's kind may keep a record of its replies. */
  recordFolders: RecordFolder[];
  /** The names in `env` that hold the agent's own keys, which its MCP servers must not get. */
  keyNames: string[];
}

export type RecordFolder = Omit<HistoryFolder, 'prefix'>;

export type Outcome =
  | { kind: 'done'; answer: string }
  | { kind: 'failed'; reason: string }
  | { kind: 'throttled'; reason: string; until: number | null }
  | { kind: 'interrupted'; reason: string }
  | { kind: 'misconfigured'; reason: string }
  | { kind: 'capped' }
  | { kind: 'timed-out' };

/** How often an agent may repeat a failed request. Longer waits are the scheduler's to make. */
export const REQUEST_RETRIES = 2;
