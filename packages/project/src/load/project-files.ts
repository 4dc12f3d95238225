import path from 'node:path';
import { EMPTY_TREE } from '@helix/model';
import { ownFiles } from '../folder/own-files.ts';
import { isWithin, ProjectFolder } from '../folder/project-folder.ts';
import { type Freezer, type TreeFile, treeFreezer } from '../freezer.ts';
import type { Limits } from '../settings/settings.ts';
import { freezePhases, freezeProject, freezeSubProjects } from './freeze.ts';
import { openRoot } from './open-project.ts';
import { readProject } from './read-project.ts';

/** The files that another machine needs to load the project as this one does. */
export async function listProjectFiles(folder: string, limits: Limits): Promise<TreeFile[]> {
  const project = new ProjectFolder(folder, limits, []);
  // The project may name files that are ignored, as `input` or in `setup.copy`.
  const named: TreeFile[] = [];
  const freezer: Pick<Freezer, 'tree' | 'blob'> = {
    tree(files) {
      for (const { source } of files) {
        if (!isWithin(project.root, source)) continue;
        named.push({ path: path.relative(project.root, source), source });
      }
      return Promise.resolve(EMPTY_TREE);
    },
    blob: () => Promise.resolve(EMPTY_TREE),
  };
  // Errors don't stop this: an agent that is unknown here may be in the other machine's home.
  const opened = await openRoot(project, {});
  if (opened) {
    const draft = readProject(opened);
    const freeze = treeFreezer(freezer);
    const frozen = await freezeProject(draft, { repo: null, setup: null }, freezer, freeze);
    await freezeSubProjects(draft.phases, frozen, freezer, freeze);
    await freezePhases(draft.phases, freeze);
  }
  return [...new Map([...named, ...ownFiles(project)].map((file) => [file.path, file])).values()];
}
