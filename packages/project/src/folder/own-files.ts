// Tells what the user wrote in a project's folder from what HELIX has put there.
import type { TreeFile } from '../freezer.ts';
import { WRITTEN_BY_HELIX } from './file-catalog.ts';
import { FileWalker } from './file-walker.ts';
import type { ProjectFolder } from './project-folder.ts';

/** Read whatever the ignore files say. */
const DEFINITION = ['project', 'phases']
  .flatMap((name) => [`${name}.yaml`, `${name}.yml`])
  .concat('request.md', 'CLAUDE.md', 'AGENTS.md', 'config', 'phases');
const YAML_FILES = ['project.yaml', 'project.yml', 'phases.yaml', 'phases.yml'];
/** The first line of the two files in a sub-project's folder that HELIX created. */
export const CREATED_MARK = '# Created by HELIX';
const NOT_LISTED = /^(status\.ya?ml|phases|sub-projects)$/;

/** What the user wrote in a project, without what HELIX has published there. */
export function ownFiles(project: ProjectFolder): TreeFile[] {
  const walker = new FileWalker(project);
  const skip = (file: string): boolean => NOT_LISTED.test(file);
  const files = [
    ...DEFINITION.flatMap((start) =>
      walker.walk(start, { skip: (file) => WRITTEN_BY_HELIX.test(file) }),
    ),
    ...walker.walk('', { skip, honourIgnoreFiles: true, keepLinks: true }),
    ...subProjectFiles(project),
  ];
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

export function subProjectFiles(project: ProjectFolder): TreeFile[] {
  return project.list('sub-projects').flatMap((entry) => {
    const folder = entry.isDirectory() ? findSubProject(project, entry.name) : null;
    return (folder ? ownFiles(folder) : []).map(({ path, source }) => ({
      path: `sub-projects/${entry.name}/${path}`,
      source,
    }));
  });
}

/**
 * The folder of a sub-project that the user wrote. One that HELIX created does not count: its text
 * came from a plan, and must not be trusted as the user's on the next run.
 */
export function findSubProject(parent: ProjectFolder, id: string): ProjectFolder | null {
  const folder = parent.below(`sub-projects/${id}`);
  const isUsers = (file: string): boolean =>
    folder?.readText(file)?.startsWith(CREATED_MARK) === false;
  return YAML_FILES.some(isUsers) ? folder : null;
}
