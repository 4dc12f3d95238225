import path from 'node:path';
import type { Hash } from '@helix/model';
import type { TreeFile } from '../freezer.ts';
import type { FileCatalog } from './file-catalog.ts';
import { FileWalker } from './file-walker.ts';
import type { ProjectFolder } from './project-folder.ts';

/** Each skill's files or stored tree, by its folder below `skills/`: `encoder`, `tools/jtag`. */
export type Skills = Map<string, TreeFile[] | Hash>;

/** The shipped skills, with the project's `skills/` laid over them file by file, and a parent's others. */
export function findSkills(
  installation: ProjectFolder,
  catalog: FileCatalog,
  inherited: Skills = new Map(),
): Skills {
  const skip = (file: string): boolean => /\/(__pycache__|node_modules)$/.test(file);
  const shipped = new FileWalker(installation).walk('skills', { skip });
  const own = catalog.matching('skills');
  const sources = new Map<string, string>();
  for (const { path: file, source } of [...shipped, ...own]) {
    if (file.startsWith('skills/')) sources.set(file.slice('skills/'.length), source);
  }
  const skills = new Map<string, TreeFile[]>();
  for (const file of sources.keys()) {
    if (file.endsWith('/SKILL.md')) skills.set(path.posix.dirname(file), []);
  }
  for (const [file, source] of sources) {
    for (let end = file.indexOf('/'); end !== -1; end = file.indexOf('/', end + 1)) {
      skills.get(file.slice(0, end))?.push({ path: file.slice(end + 1), source });
    }
  }
  const isOwn = (name: string): boolean => own.some((it) => it.path.startsWith(`skills/${name}/`));
  return new Map([...skills, ...[...inherited].filter(([name]) => !isOwn(name))]);
}

/** The skill that `jtag`, `tools/jtag` or `skills/tools/jtag/SKILL.md` stands for. */
export function skillNamed(name: string, skills: Skills): string | undefined {
  const bare = name.replace(/^skills\//, '').replace(/\/(SKILL\.md)?$/, '');
  if (skills.has(bare)) return bare;
  const nested = [...skills.keys()].filter((skill) => skill.endsWith(`/${bare}`));
  return nested.length === 1 ? nested[0] : undefined;
}
