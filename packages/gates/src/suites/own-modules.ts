/**
 * Tells a module of the code itself, which may be yet to write, from a dependency. The task's text
 * is not known here, so the tree decides: its folders, its manifests and the names of its tests.
 */
import path from 'node:path';
import { type FileSet, matching, textsOf } from '../file-set.ts';
import type { TestGlobs } from '../gate-input.ts';
import { testFilesIn } from './test-files.ts';

export interface Code {
  tree: FileSet;
  tests: TestGlobs;
}

export type Ownership = (name: string, code: Code) => Promise<boolean> | boolean;

const INSTALLED = /(?:^|\/)(?:node_modules|\.?venv|\.tox)\//;
const NODE_CONFIGS = ['**/{ts,js}config*.json', '**/{jest,vite,vitest}.config.*'];
const PYTHON_MANIFESTS = ['**/{pyproject.toml,setup.py,setup.cfg}'];
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import\b|import[ \t]+([\w., \t]+))/gm;

export async function isOwnNodeModule(specifier: string, { tree }: Code): Promise<boolean> {
  if (INSTALLED.test(specifier)) return false;
  if (!/^(?:@[\w.-]+\/)?\w/.test(specifier)) return true;
  const [first = '', second] = specifier.split('/');
  const name = first.startsWith('@') ? `${first}/${second}` : first;
  // A new member of a workspace shares the scope of the others.
  const members = await findAll(tree, ['**/package.json'], /"name"\s*:\s*"([^"]+)"/g);
  if (members.includes(name)) return true;
  const declared = await findAll(tree, ['**/package.json'], /"([^"\s]+)"\s*:\s*"(?!workspace:)/g);
  if (declared.includes(name)) return false;
  if (members.some((member) => member.startsWith(`${first}/`))) return true;
  // `src/new.js` and `@app/new` lead into the tree, by a base folder or an alias.
  const keys = await findAll(tree, NODE_CONFIGS, /['"]\^?([@\w-]+)(?:\/[^'"\n]*)?['"]\s*:/g);
  return keys.includes(first) || (second !== undefined && hasFolder(tree, first));
}

export async function isOwnPythonModule(dotted: string, { tree, tests }: Code): Promise<boolean> {
  const testFiles = new Set(testFilesIn(tree, tests).map((file) => file.path));
  const sources = matching(tree, ['**/*.py']);
  const projects = await findAll(tree, PYTHON_MANIFESTS, /\bname\s*=\s*["']?([\w.-]+)/g);
  const present = new Set([
    ...sources.flatMap((file) => file.path.replace(/\.py$/, '').split('/')),
    ...projects.map(asIdentifier),
  ]);
  const subjects = new Set([...testFiles].map(subjectOf));
  const isOwn = (module: string): boolean => present.has(module) || subjects.has(module);

  const [name = ''] = dotted.split('.');
  if (present.has(name)) return true;
  const manifests = [...PYTHON_MANIFESTS, '**/{requirements*.txt,requirements/*.txt}'];
  const declared = await findAll(
    tree,
    manifests,
    /(?:^|["'])[ \t]*([\w-]+)[ \t]*(?:[<>=~!["';]|$)/gm,
  );
  if (name === 'pytest' || declared.map(asIdentifier).includes(name.toLowerCase())) return false;
  if (subjects.has(name)) return true;

  // A test is about something. If it imports nothing else of the code, then it is about this.
  const importers: boolean[] = [];
  for await (const { path: file, text } of textsOf(sources)) {
    const imported = importsIn(text);
    if (imported.includes(name)) importers.push(testFiles.has(file) && !imported.some(isOwn));
  }
  return importers.length > 0 && importers.every(Boolean);
}

export async function isOwnGoPackage(name: string, { tree }: Code): Promise<boolean> {
  const modules = await findAll(tree, ['**/go.mod'], /^module\s+"?([^\s"]+)/gm);
  return modules.some((module) => `${name}/`.startsWith(`${module}/`));
}

export async function isOwnCrate(name: string, { tree }: Code): Promise<boolean> {
  const packages = await findAll(tree, ['**/Cargo.toml'], /^name\s*=\s*"([^"]+)"/gm);
  const modules = matching(tree, ['**/*.rs']).map((file) => path.basename(file.path, '.rs'));
  const own = ['crate', 'self', 'super', ...packages, ...modules];
  return own.map(asIdentifier).includes(asIdentifier(name));
}

/** A header in angle brackets, such as `calc/add.h`, or a library to link. */
export async function isOwnHeader(name: string, { tree, tests }: Code): Promise<boolean> {
  const stem = asIdentifier(name.split(/[/.]/)[0] ?? '');
  const targets = /^\s*(?:project|add_library)\s*\(\s*([\w-]+)/gim;
  const own = [
    ...(await findAll(tree, ['**/CMakeLists.txt'], targets)),
    ...matching(tree, tests ?? ['**/{test_*,*_test}.*']).map((file) => subjectOf(file.path)),
  ];
  return own.map(asIdentifier).includes(stem) || (name.includes('/') && hasFolder(tree, stem));
}

/** A path leads into the code, unless it is into what the set-up installs. */
export function isOwnProgram(program: string, { tree }: Code): boolean {
  if (INSTALLED.test(program)) return false;
  return program.includes('/') || /\.\w{2,4}$/.test(program) || tree.has(`bin/${program}`);
}

/** The first group of each match in these files. */
async function findAll(tree: FileSet, globs: string[], pattern: RegExp): Promise<string[]> {
  const found: string[][] = [];
  for await (const { text } of textsOf(matching(tree, globs))) {
    found.push([...text.matchAll(pattern)].map(([, group = '']) => group));
  }
  return found.flat();
}

/** The top-level modules that a file of Python imports. */
function importsIn(text: string): string[] {
  return [...text.matchAll(PYTHON_IMPORT)]
    .flatMap(([, from, list = '']) => from ?? list.split(','))
    .map((module) => module.trim().split(/[. \t]/)[0] ?? '');
}

/** `calc` for `tests/test_calc.py`. */
function subjectOf(testFile: string): string {
  return path.parse(testFile).name.replace(/^test_|_test$/, '');
}

function hasFolder(tree: FileSet, name: string): boolean {
  return [...tree.keys()].some((file) => `/${file}`.includes(`/${name}/`));
}

function asIdentifier(name: string): string {
  return name.toLowerCase().replaceAll('-', '_');
}
