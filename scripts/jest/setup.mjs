import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ensureBuilt } from '../build/ensure-built.mjs';
import { cache } from '../build/layout.mjs';

export default async function setup() {
  await ensureBuilt();
  process.env.PATH += path.delimiter + path.join(cache, 'bin');

  // One folder for the temporary files of the whole run. Its name is short because socket paths
  // must be, and macOS's own temporary folder already takes half of their 104 bytes.
  const parent = process.platform === 'darwin' ? '/tmp' : os.tmpdir();
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(parent, 'ht')));
  fs.chmodSync(scratch, 0o1777);
  process.env.TMPDIR = scratch;
  // A second one, for what must not lie below /tmp.
  process.env.USER_FOLDERS = fs.mkdtempSync(path.join(cache, 'users-'));
  globalThis.helixScratch = [scratch, process.env.USER_FOLDERS];
}
