import path from 'node:path';
import { globMatcher } from '@helix/project';
import {
  at,
  listOf,
  resolveIn,
  stringsOf,
  tableOf,
  type TreeFiles,
  upFrom,
} from '../tree-files.ts';
import { iniValue, nameOf, type Needs, needsOf, requirementsFilesIn } from './requirements.ts';

/** A folder with a Python manifest. All its paths are from the tree's root. */
export interface PythonProject {
  folder: string;
  /** The project whose lockfile or requirements install this one, or itself. */
  owner: string;
  /** False if it only lists requirements. */
  isPackage: boolean;
  /** Whether building it takes packages from an index. */
  hasBuildRequirements: boolean;
  needs: Needs;
  /** What stands in for its metadata if it is not built. */
  name: string | null;
  version: string | null;
  versionFiles: string[];
  entryPoints: Record<string, unknown>;
  sourceRoots: string[];
}

/** The projects at or above these folders, with their workspaces' members and local dependencies. */
export async function findProjects(
  folders: string[],
  files: TreeFiles,
  tools: Set<string>,
  paths: () => Promise<string[]>,
): Promise<PythonProject[]> {
  const owners = new Map<string, string>();
  for (const folder of folders) {
    const candidates = upFrom(folder).filter((it) => isProject(it, files));
    // `tests/requirements.txt` belongs to the project above it.
    const isListAbove = (it: string): boolean =>
      /(^|\/)tests?$/.test(it) && !files.has(it, 'pyproject.toml');
    const [nearest, ...above] = candidates.filter((it) => !isListAbove(it));
    if (nearest === undefined) continue;
    const root = above.find((it) => memberMatcher(it, files)?.(nearest)) ?? nearest;
    owners.set(root, root);
  }
  const projects = [];
  for (const [folder, owner] of owners) {
    const project = readProject(folder, owner, files, tools);
    projects.push(project);
    const isMember = memberMatcher(folder, files);
    const manifests = isMember
      ? (await paths()).filter((it) => it.endsWith('/pyproject.toml'))
      : [];
    const members = manifests.map((it) => path.dirname(it)).filter((it) => isMember?.(it));
    for (const inner of [...members, ...project.needs.localFolders]) {
      if (!owners.has(inner) && isProject(inner, files)) owners.set(inner, owner);
    }
  }
  return projects;
}

/** The top-level modules and packages among these paths. */
export function modulesOf(projects: PythonProject[], paths: string[]): string[] {
  const roots = new Set(projects.flatMap(({ sourceRoots }) => sourceRoots));
  const modules = paths.flatMap((file) => /^(.+?)(?:\/__init__)?\.py$/.exec(file)?.[1] ?? []);
  const topLevel = modules.filter((module) => roots.has(path.dirname(module)));
  return [...new Set(topLevel.map((module) => path.basename(module)))];
}

function isProject(folder: string, files: TreeFiles): boolean {
  const manifest = files.toml(folder, 'pyproject.toml');
  const tables = [
    'project',
    'build-system',
    'dependency-groups',
    'tool.poetry',
    'tool.uv.workspace',
  ];
  return (
    manifest === null ||
    tables.some((name) => at(manifest, name) !== undefined) ||
    usesSetuptools(folder, files) ||
    requirementsFilesIn(folder, files).length > 0
  );
}

/** A script of the project's own may be called `setup.py` too. */
function usesSetuptools(folder: string, files: TreeFiles): boolean {
  return /\b(setuptools|distutils|skbuild)\b/.test(files.text(folder, 'setup.py'));
}

function memberMatcher(root: string, files: TreeFiles): ((folder: string) => boolean) | null {
  const workspace = at(files.toml(root, 'pyproject.toml'), 'tool.uv.workspace');
  if (workspace === undefined) return null;
  const [isListed, isExcluded] = ['members', 'exclude'].map((key) =>
    globMatcher(stringsOf(at(workspace, key)).map((glob) => path.join(glob, 'pyproject.toml'))),
  );
  return (folder) => {
    const manifest = path.join(path.relative(root, folder), 'pyproject.toml');
    return !!isListed?.(manifest) && !isExcluded?.(manifest);
  };
}

function readProject(
  folder: string,
  owner: string,
  files: TreeFiles,
  tools: Set<string>,
): PythonProject {
  const manifest = files.toml(folder, 'pyproject.toml');
  const values = (...keys: string[]): string[] =>
    keys.flatMap((key) => stringsOf(at(manifest, key)));
  const metadata = (key: string): string | null =>
    values(`project.${key}`, `tool.poetry.${key}`)[0] ??
    iniValue(files.text(folder, 'setup.cfg'), 'metadata', key).find((it) => !it.includes(':')) ??
    new RegExp(`\\b${key}\\s*=\\s*["']([\\w.+-]+)["']`).exec(files.text(folder, 'setup.py'))?.[1] ??
    null;
  const name = metadata('name');
  const sourceRoots = sourceRootsOf(folder, files, manifest);
  const versionFiles = values(
    'tool.hatch.build.hooks.vcs.version-file',
    'tool.setuptools_scm.version_file',
    'tool.setuptools_scm.write_to',
    'tool.versioningit.write.file',
  );
  const module = nameOf(name ?? '').replaceAll('-', '_');
  const versionSources = [
    ...values('tool.hatch.version.path').map((it) => files.text(folder, it)),
    ...sourceRoots.flatMap((it) => [
      files.text(it, module, '__init__.py'),
      files.text(it, `${module}.py`),
    ]),
  ];
  return {
    folder,
    owner,
    isPackage: isPackage(folder, owner, files, manifest),
    hasBuildRequirements:
      !at(manifest, 'build-system') || values('build-system.requires').length > 0,
    needs: needsOf(folder, files, tools),
    name,
    version:
      metadata('version') ??
      /^__version__\b[^=\n]*=\s*["']([\w.+-]+)["']/m.exec(versionSources.join('\n'))?.[1] ??
      null,
    versionFiles: versionFiles.flatMap((file) => resolveIn(folder, file) ?? []),
    entryPoints: {
      ...tableOf(at(manifest, 'project.entry-points') ?? at(manifest, 'tool.poetry.plugins')),
      console_scripts: tableOf(
        at(manifest, 'project.scripts') ?? at(manifest, 'tool.poetry.scripts'),
      ),
    },
    sourceRoots,
  };
}

function isPackage(folder: string, owner: string, files: TreeFiles, manifest: unknown): boolean {
  const declared = at(manifest, 'tool.uv.package') ?? at(manifest, 'tool.poetry.package-mode');
  if (typeof declared === 'boolean') return declared;
  if (at(manifest, 'build-system') || at(manifest, 'tool.poetry')) return true;
  // To uv, a project that names no build system is only a list of dependencies.
  const isUvProject = folder === owner && files.has(folder, 'uv.lock');
  return !isUvProject && (!!at(manifest, 'project') || usesSetuptools(folder, files));
}

function sourceRootsOf(folder: string, files: TreeFiles, manifest: unknown): string[] {
  const tool = (key: string): unknown => at(manifest, `tool.${key}`);
  const hatch = [tool('hatch.build'), tool('hatch.build.targets.wheel')];
  const declared = stringsOf(
    [
      tableOf(tool('setuptools.package-dir'))[''],
      tool('setuptools.packages.find.where'),
      tool('uv.build-backend.module-root'),
      tool('maturin.python-source'),
      tool('pdm.build.package-dir'),
      hatch.flatMap((it) => stringsOf(at(it, 'sources'))),
      hatch.flatMap((it) => stringsOf(at(it, 'packages'))).map((it) => path.dirname(it)),
      listOf(tool('poetry.packages')).map((it) => at(it, 'from') ?? '.'),
      iniValue(files.text(folder, 'setup.cfg'), 'options', 'package_dir').map(
        (it) => /^=\s*(.+)/.exec(it)?.[1],
      ),
      /package_dir\s*=\s*\{\s*(?:""|'')\s*:\s*["'](.+?)["']/.exec(
        files.text(folder, 'setup.py'),
      )?.[1],
    ].flat(),
  );
  const inSrc = files.namesIn(path.join(folder, 'src'));
  const holdsPython = (name: string): boolean =>
    name.endsWith('.py') ||
    files
      .namesIn(path.join(folder, 'src', name))
      .some((it) => it.endsWith('.py') || files.has(folder, 'src', name, it, '__init__.py'));
  const usual = !inSrc.includes('__init__.py') && inSrc.some(holdsPython) ? 'src' : '.';
  const roots = (declared.length > 0 ? declared : [usual]).flatMap(
    (it) => resolveIn(folder, it) ?? [],
  );
  return [...new Set(roots)];
}
