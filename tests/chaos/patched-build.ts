import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { checkout, readText, tempFolder } from '../support/folders.ts';

const REQUIRE =
  "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);";

/**
 * Builds HELIX with pieces of one source file replaced, and returns the command that starts it.
 * Its threads and assets are those of the ordinary build.
 */
export async function patchedBuild(file: string, edits: [string, string][]): Promise<string[]> {
  let contents = readText(checkout, file);
  for (const [from, to] of edits) {
    const pieces = contents.split(from);
    if (pieces.length !== 2) throw new Error(`${file} must hold this exactly once: ${from}`);
    contents = pieces.join(to);
  }

  const folder = tempFolder({ 'package.json': { type: 'module' } });
  for (const name of ['config', 'dist']) {
    fs.symlinkSync(path.join(checkout, name), path.join(folder, name));
  }
  let isPatched = false;
  const load = (module: { path: string }) => {
    if (module.path !== path.join(checkout, file)) return undefined;
    isPatched = true;
    return { contents, loader: 'ts' as const };
  };
  await build({
    entryPoints: { helix: path.join(checkout, 'packages/cli/src/helix.entry.ts') },
    outdir: folder,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    banner: { js: REQUIRE },
    logLevel: 'error',
    plugins: [{ name: 'patch', setup: (it) => it.onLoad({ filter: /\.ts$/ }, load) }],
  });
  if (!isPatched) throw new Error(`${file} is no part of the build.`);
  return [process.execPath, path.join(folder, 'helix.js')];
}
