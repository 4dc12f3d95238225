import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { ProcessSpec } from '../process/process-runner.ts';

/** What one command may reach. Of several rules for a path, the most exact one holds. */
export interface SandboxRules {
  /** Its own temporary folder, which lasts from one command to the next. */
  temporary: string;
  hidden: string[];
  readable: string[];
  writable: string[];
  devices: string[];
  /** Read-only, by their paths in the sandbox. One may be known there by the name of a link. */
  tools: Map<string, string>;
  /** Private folders, by the path of the machine's folder whose place each takes. */
  replaced: Map<string, string>;
  overlays: Overlay[];
  /** True: the machine's network. Otherwise only its own loopback, and the proxy if there is one. */
  network: boolean | Proxy;
}

/** Shows `layers` at `target`, the last on top. What is written goes to `upper`, or is dropped. */
export interface Overlay {
  target: string;
  layers: string[];
  upper: { folder: string; work: string } | null;
}

export interface Proxy {
  /** The path of a Unix socket, or a port on the machine's loopback. */
  address: string | number;
  /** Ports of the machine's loopback that it may call. */
  ports: number[];
}

/** One system's way to confine a command. */
export interface Backend {
  program: string;
  /** It can put one folder in the place of another. */
  mounts: boolean;
  overlays: boolean;
  confine(spec: ProcessSpec, rules: SandboxRules): ProcessSpec;
}

/** Other programs keep their sockets here, and being read-only does not close a socket. */
export const COVERED = ['/tmp', '/var/tmp', '/run', '/dev/shm'];

/** Without those that don't exist. */
export function realPaths(paths: readonly string[]): string[] {
  return paths.filter((name) => existsSync(name)).map((name) => realpathSync.native(name));
}

export function isWithin(file: string, folders: readonly string[]): boolean {
  return folders.some((folder) => `${file}/`.startsWith(path.join(folder, '/')));
}

/** How exact the best of these rules is for the file: the longer its folder, the more. */
export function innermost(file: string, folders: readonly string[]): number {
  return Math.max(-1, ...folders.filter((it) => isWithin(file, [it])).map((it) => it.length));
}
