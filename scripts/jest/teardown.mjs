import fs from 'node:fs';

export default function teardown() {
  const folders = globalThis.helixScratch;
  // In watch mode the next set-up must not make its folder inside this one.
  delete process.env.TMPDIR;
  if (process.env.HELIX_TEST_KEEP)
    console.error(`The tests' files are in ${folders.join(' and ')}`);
  else for (const it of folders) fs.rmSync(it, { recursive: true, force: true, maxRetries: 3 });
}
