// What a Python project's tests need, in pip's words, from each of the places that can list it.
import path from 'node:path';
import { at, listOf, resolveIn, stringsOf, tableOf, type TreeFiles } from '../tree-files.ts';

const FOR_TESTS = /^(dev|devel|develop|development)$|test/i;
const KIND = '(dev|development|tests?|testing)';
const REQUIREMENTS_FILE = new RegExp(
  `^((${KIND}[-_])?requirements([-_.]${KIND})?|requirements/(base|common|main|${KIND})|tests?/requirements)\\.txt$`,
);

export interface Needs {
  /** From the project's folder. */
  files: string[];
  requirements: string[];
  /** The extras and dependency groups that `requirements` include. */
  extras: string[];
  groups: string[];
  /** Folders of the tree that are installed as packages, from its root. */
  localFolders: string[];
}

/** A distribution's name in its one spelling. It takes a whole requirement too. */
export function nameOf(requirement: string): string {
  return (/^\s*([\w.-]*)/.exec(requirement)?.[1] ?? '').toLowerCase().replace(/[-_.]+/g, '-');
}

export function requirementsFilesIn(folder: string, files: TreeFiles): string[] {
  return ['.', 'requirements', 'test', 'tests']
    .flatMap((inner) => files.namesIn(path.join(folder, inner)).map((it) => path.join(inner, it)))
    .filter(
      (name) => REQUIREMENTS_FILE.test(name) && /^[ \t]*[^#\s]/m.test(files.text(folder, name)),
    );
}

/** Besides those for tests, an extra or a group is taken if it has one of the `tools`. */
export function needsOf(folder: string, files: TreeFiles, tools: Set<string>): Needs {
  const manifest = files.toml(folder, 'pyproject.toml');
  const poetry = tableOf(at(manifest, 'tool.poetry'));
  const due = (lists: Map<string, string[]>): string[] =>
    [...lists].flatMap(([name, list]) =>
      FOR_TESTS.test(name) || list.some((it) => tools.has(nameOf(it))) ? name : [],
    );
  const extras = listsIn(
    { ...tableOf(poetry.extras), ...tableOf(at(manifest, 'project.optional-dependencies')) },
    stringsOf,
  );
  const groups = groupsOf(manifest);
  const environments = listsIn(at(manifest, 'tool.hatch.envs'), (it) =>
    stringsOf([at(it, 'dependencies'), at(it, 'extra-dependencies')].flat()),
  );
  const listed = new Set([
    ...stringsOf(at(manifest, 'project.dependencies')),
    ...poetryRequirements(poetry.dependencies),
    ...poetryRequirements(poetry['dev-dependencies']),
    ...stringsOf(at(manifest, 'tool.uv.dev-dependencies')),
    ...(environments.get('default') ?? []),
    ...toxRequirements(files.text(folder, 'tox.ini')),
    ...[
      extras,
      groups,
      environments,
      listsIn(at(manifest, 'tool.pdm.dev-dependencies'), stringsOf),
    ].flatMap((lists) => due(lists).flatMap((name) => lists.get(name) ?? [])),
  ]);

  const ownName = nameOf(stringsOf(at(manifest, 'project.name') ?? poetry.name)[0] ?? '');
  const paths = pathsByName(manifest);
  const lists = requirementsFilesIn(folder, files);
  const local = lists.flatMap((name) => localPathsIn(files.text(folder, name)));
  const requirements = [];
  for (const requirement of listed) {
    const name = nameOf(requirement);
    const source = paths.get(name);
    if (name === ownName) {
      const named = /\[(.*?)\]/.exec(requirement)?.[1]?.split(/[\s,]+/) ?? [];
      for (const inner of named.flatMap((extra) => extras.get(extra) ?? [])) listed.add(inner);
    } else if (source !== undefined && files.hasFolder(folder, source)) {
      local.push(source);
    } else if (/^[a-z\d]/.test(name)) {
      requirements.push(source === undefined ? requirement : `./${source}`);
    }
  }
  const localFolders = local.flatMap((name) => resolveIn(folder, name) ?? []);
  return {
    files: lists,
    requirements,
    extras: due(extras),
    groups: due(groups),
    localFolders: localFolders.filter((name) => files.hasFolder(name)),
  };
}

/** The versions of `uv.lock` or `poetry.lock`, for an installer that can't read those. */
export function pinsOf(folder: string, files: TreeFiles): string[] {
  const lock = files.toml(folder, files.has(folder, 'uv.lock') ? 'uv.lock' : 'poetry.lock');
  const versions = new Map<string, Set<string>>();
  for (const { name, version, source } of listOf(at(lock, 'package')).map(tableOf)) {
    const isFromIndex = !source || at(source, 'registry') || at(source, 'type') === 'legacy';
    if (typeof name !== 'string' || typeof version !== 'string' || !isFromIndex) continue;
    versions.set(name, (versions.get(name) ?? new Set<string>()).add(version));
  }
  // A package that has a version for each Python or platform is left to the installer.
  return [...versions].flatMap(([name, all]) => (all.size === 1 ? `${name}==${[...all][0]}` : []));
}

/** The lines of an INI file's value. */
export function iniValue(text: string, section: string, key: string): string[] {
  const body = text
    .replaceAll('\r', '')
    .split(/^(?=\[)/m)
    .find((it) => it.startsWith(`[${section}]`));
  const value = new RegExp(`^${key}[ \\t]*[=:](.*(\\n+[ \\t]+.*)*)`, 'm').exec(body ?? '')?.[1];
  return (value ?? '').split('\n').flatMap((line) => line.replace(/(^|\s)#.*/, '').trim() || []);
}

function listsIn(table: unknown, read: (value: unknown) => string[]): Map<string, string[]> {
  return new Map(Object.entries(tableOf(table)).map(([name, value]) => [name, read(value)]));
}

/** Those of PEP 735 and of Poetry. */
function groupsOf(manifest: unknown): Map<string, string[]> {
  const standard = tableOf(at(manifest, 'dependency-groups'));
  const expand = (group: unknown): string[] => {
    const items = new Set(listOf(group));
    for (const item of items) {
      const [included] = stringsOf(at(item, 'include-group'));
      if (included !== undefined) for (const inner of listOf(standard[included])) items.add(inner);
    }
    return stringsOf([...items]);
  };
  const groups = listsIn(standard, expand);
  for (const [name, group] of Object.entries(tableOf(at(manifest, 'tool.poetry.group')))) {
    groups.set(name, [
      ...(groups.get(name) ?? []),
      ...poetryRequirements(at(group, 'dependencies')),
    ]);
  }
  return groups;
}

function poetryRequirements(table: unknown): string[] {
  return Object.entries(tableOf(table)).flatMap(([name, entry]) =>
    listOf(entry).flatMap((choice) => {
      const spec = typeof choice === 'string' ? { version: choice } : tableOf(choice);
      if (name === 'python' || spec.optional === true) return [];
      const [git, revision] = stringsOf([spec.git, spec.rev, spec.tag, spec.branch]);
      const url = spec.git ? `git+${git}${revision ? `@${revision}` : ''}` : stringsOf(spec.url)[0];
      const extras = spec.extras ? `[${stringsOf(spec.extras).join(',')}]` : '';
      const markers = [
        ...stringsOf(spec.markers).map((marker) => `(${marker})`),
        ...stringsOf(spec.platform).map((platform) => `sys_platform == "${platform}"`),
        ...specifiersOf(spec.python).map((it) => `python_version ${it.replace(/\d.*/, ' "$&"')}`),
      ];
      const versions = url ? ` @ ${url}` : specifiersOf(spec.version).join(',');
      return `${name}${extras}${versions}${markers.length > 0 ? ` ; ${markers.join(' and ')}` : ''}`;
    }),
  );
}

/** Poetry's `^1.2`, `~1.2` and `1.2` in the terms of PEP 440, which has no "or". */
function specifiersOf(constraint: unknown): string[] {
  if (typeof constraint !== 'string' || constraint.includes('|')) return [];
  return [...constraint.matchAll(/([<>=!~^]*)\s*(\d[^\s,]*)/g)].flatMap(
    ([, sign, version = '']) => {
      if (sign !== '^' && sign !== '~') return `${sign || '=='}${version}`;
      const parts = version.split('.').map((part) => parseInt(part));
      const last = parts.length - 1;
      const index =
        sign === '~' ? Math.min(1, last) : parts.findIndex((it, i) => it > 0 || i === last);
      return [`>=${version}`, `<${[...parts.slice(0, index), (parts[index] ?? 0) + 1].join('.')}`];
    },
  );
}

function pathsByName(manifest: unknown): Map<string, string> {
  const poetryGroups = Object.values(tableOf(at(manifest, 'tool.poetry.group')));
  const tables = [
    ...['uv.sources', 'poetry.dependencies', 'poetry.dev-dependencies'].map((it) =>
      at(manifest, `tool.${it}`),
    ),
    ...poetryGroups.map((group) => at(group, 'dependencies')),
  ];
  return new Map(
    tables
      .flatMap((table) => Object.entries(tableOf(table)))
      .flatMap(([name, spec]) =>
        stringsOf(at(spec, 'path')).map((it) => [nameOf(name), it] as const),
      ),
  );
}

function localPathsIn(requirements: string): string[] {
  const lines = requirements.matchAll(
    /^[ \t]*(?:(?:-e|--editable)[ \t=]*(?:file:)?([^\s[#]+)|(\.[^\s[#]*|\w[\w.-]*\/[^\s[#]*))/gm,
  );
  return [...lines].map(([, editable, plain]) => editable ?? plain ?? '.');
}

/** Lines with a condition, a substitution or an option mean something only to tox. */
function toxRequirements(text: string): string[] {
  return iniValue(text, 'testenv', 'deps').filter((line) => /^\w[^:{]*$/.test(line));
}
