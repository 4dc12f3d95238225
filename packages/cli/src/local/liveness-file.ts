import { rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, runFolder } from './layout.ts';

const WRITE_EVERY_MS = 1000;

/** A file whose time says when a service last did its round trip to Redis. */
export class LivenessFile {
  readonly #file: string;
  #due = 0;

  constructor(home: string, service: string) {
    this.#file = path.join(runFolder(home), `${service}.pulse`);
  }

  beat(): void {
    if (performance.now() < this.#due) return;
    this.#due = performance.now() + WRITE_EVERY_MS;
    try {
      makePrivateFolder(path.dirname(this.#file));
      writeFileSync(this.#file, '');
    } catch {
      // A service that can't write to its home then shows as unhealthy, which it is.
    }
  }

  clear(): void {
    rmSync(this.#file, { force: true });
  }

  /** Null if the service has not started, or has stopped. */
  ageMs(): number | null {
    const stats = statSync(this.#file, { throwIfNoEntry: false });
    return stats ? Math.max(0, Date.now() - stats.mtimeMs) : null;
  }
}
