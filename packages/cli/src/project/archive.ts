import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { type Limits, listProjectFiles } from '@helix/project';
import { create } from 'tar';
import { CliError, EXIT } from '../exit.ts';
import { isA } from '../locate.ts';

/** A project as a gzipped tar archive, without what its ignore files name. */
export async function packProject(folder: string, limits: Limits): Promise<Buffer> {
  // A file behind a link goes in under the link's name, which tar can't do from where it lies.
  const staging = fs.mkdtempSync(path.join(tmpdir(), 'helix-upload-'));
  try {
    for (const file of await listProjectFiles(folder, limits)) {
      fs.cpSync(file.source, path.join(staging, file.path), { verbatimSymlinks: true });
    }
    return await packFolder(staging);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}

export function packFolder(folder: string): Promise<Buffer> {
  if (!isA('folder', folder)) throw new CliError(EXIT.usage, `${folder} is not a folder.`);
  const filter = (file: string): boolean => !/\/(\.git|\.helix)$/.test(file);
  return create({ cwd: folder, gzip: true, portable: true, strict: true, filter }, ['.']).concat();
}
