import type { ForgeSetting } from '@helix/model';
import type { Logger } from 'pino';

/** How this installation runs: from flags, then the environment, then `helix.yaml`. */
export interface Settings {
  /** All state lives here. */
  home: string;
  host: string;
  port: number;
  /** An API to use instead of starting one. A worker with this set keeps its files there. */
  url: string | null;
  /** Null: the one that is generated on first start and kept in the home folder. */
  token: string | null;
  auth: 'token' | 'none';
  /** `redis://`, `rediss://` or `unix:///path`. Null: the private Redis. */
  redisUrl: string | null;
  /** Attempts at once per worker. */
  concurrency: number;
  /** The path of `lab.yaml`. */
  lab: string | null;
  /** The folders below which the API reads projects and repositories. Null: any. */
  allowedRoots: string[] | null;
  /** Which jobs are confined: those with an agent, all, or only those that ask. */
  sandbox: 'auto' | 'required' | 'off';
  /** Folders that every confined command may read. */
  sandboxRead: string[];
  /** Where workspaces are made: outside the user's home and any repository. */
  workRoot: string;
  /** How long a worker that is told to stop lets its tasks go on. */
  drainMs: number;
  /** A chat reply ends after this long, which must be less than its client waits. */
  chatReplyMs: number;
  /** Where people's browsers find the API, for links. Null: where the request went. */
  publicUrl: string | null;
  logLevel: string;
  /** Multiplies the failure clocks, for tests. All services of one Redis need the same. */
  clockScale: number;
  /** Those in `helix.yaml`. `forgesOf` adds github.com. */
  forges: ForgeSetting[];
  limits: Limits;
}

export interface Limits {
  documentBytes: number;
  documentDepth: number;
  documentAliases: number;
  phases: number;
  subProjectDepth: number;
  treeBytes: number;
  treeFiles: number;
  logBytes: number;
  requestBytes: number;
  cacheBytes: number;
  retentionDays: number;
}

const MIB = 1024 * 1024;

export const DEFAULT_LIMITS: Readonly<Limits> = {
  documentBytes: 8 * MIB,
  documentDepth: 64,
  documentAliases: 10_000,
  phases: 50_000,
  subProjectDepth: 8,
  treeBytes: 2048 * MIB,
  treeFiles: 200_000,
  logBytes: 64 * MIB,
  requestBytes: 8 * MIB,
  cacheBytes: 10 * 1024 * MIB,
  retentionDays: 90,
};

/** Every service exports one of these as `start`. It resolves once the service is ready. */
export type StartService = (settings: ServiceSettings) => Promise<StopService>;
export type StopService = () => Promise<void>;

export interface ServiceSettings extends Settings {
  redisUrl: string;
  token: string;
  logger: Logger;
  /** Names this home folder among all that share a Redis. It outlasts restarts. */
  homeId: string;
  /** It is one of the local services. They lock their home, so their last run is known to be over. */
  holdsHome?: boolean;
  /**
   * The variables that a local `helix run` handed over, by job. Services in one process share
   * the map; it is never stored.
   */
  handedOver: Map<string, Record<string, string>>;
  /** Called whenever the service's loop has been through Redis, for a health check. */
  markAlive?: () => void;
}
