import { fstatSync, ftruncateSync, writeSync } from 'node:fs';
import { destination, type DestinationStream } from 'pino';

/** Writes each line at once, so that a crash loses none. A full disk loses whole lines, and no more. */
export function logOutput(descriptor: number): DestinationStream {
  if (!fstatSync(descriptor).isFile()) {
    // Unheard, an error would end the process and its agents.
    return destination({ dest: descriptor, sync: true }).on('error', () => undefined);
  }
  return {
    write(line) {
      const bytes = Buffer.from(line);
      let written = 0;
      try {
        while (written < bytes.length) written += writeSync(descriptor, bytes, written);
      } catch {
        takeBack(descriptor, written);
      }
    },
  };
}

function takeBack(descriptor: number, bytes: number): void {
  try {
    if (bytes > 0) ftruncateSync(descriptor, fstatSync(descriptor).size - bytes);
  } catch {
    // Some file systems need room even for this.
  }
}
