import { lstatSync, symlinkSync, unlinkSync } from 'node:fs';
import { posix } from 'node:path';
import { type Entry, type FileStore, sameContent } from '@helix/files';
import type { Hash } from '@helix/model';
import type { Published } from '../../project-folder/manifest.ts';
import { isProgram, type ProjectFolder } from '../../project-folder/project-folder.ts';

/** A result, and the folder that is to show it. */
export interface Placement {
  folder: string;
  phase: string | null;
  tree: Hash;
}

/** Makes one folder show a result. Only files that are as HELIX left them are ever destroyed. */
export async function publishOutput(
  project: ProjectFolder,
  files: FileStore,
  { folder, phase, tree }: Placement,
  earlier: Entry[],
): Promise<Pick<Published, 'files' | 'others'>> {
  const entries = await files.getTree(tree);
  const wanted = new Set(entries.map(({ path }) => path));
  const ours = new Map(earlier.map((entry) => [entry.path, entry]));
  const isOurs = (found: Entry | null): boolean => {
    const published = found && ours.get(found.path);
    return Boolean(found && published && sameContent(found, published));
  };

  for (const name of ours.keys()) {
    const found = wanted.has(name) ? null : await project.entryAt(folder, name);
    if (!found) continue;
    const stale = `${folder}/${name}`;
    if (isOurs(found)) unlinkSync(project.absolute(stale));
    else project.setAside(stale);
    // An output folder stays even when empty; that of a failed attempt or an absent expert does not.
    project.prune(stale, phase === null ? posix.dirname(folder.replace(/\/output$/, '')) : folder);
  }

  const written: Entry[] = [];
  for (const entry of entries) {
    const found = await project.entryAt(folder, entry.path);
    if (found && sameContent(found, entry)) {
      written.push(entry);
      continue;
    }
    const file = `${folder}/${entry.path}`;
    project.makeRoomFor(file, folder);
    await project.put(file, async (temporary) => {
      written.push(await writeEntry(files, entry, temporary));
      if (!isOurs(found) && project.stats(file)) project.setAside(file);
    });
  }
  return { files: written, others: (await project.list(folder)).filter((n) => !wanted.has(n)) };
}

/** Returns the entry as it is on disk: not every file system keeps the run bit. */
async function writeEntry(files: FileStore, entry: Entry, file: string): Promise<Entry> {
  if (entry.kind === 'link') {
    symlinkSync(entry.target, file);
    return entry;
  }
  await files.copyTo(entry.hash, file, entry.executable);
  return { ...entry, executable: isProgram(lstatSync(file)) };
}
