import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { EMPTY_TREE } from '@helix/model';
import { DEFAULT_LIMITS, formatProblem, loadProject } from '../index.ts';

export class Link {
  constructor(readonly target) {}
}

/** A new folder with these files. A value that is not text, bytes or a Link is written as JSON. */
export function folderWith(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'project-')));
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content instanceof Link) fs.symlinkSync(content.target, file);
    else if (typeof content === 'string' || Buffer.isBuffer(content))
      fs.writeFileSync(file, content);
    else fs.writeFileSync(file, JSON.stringify(content, null, 1));
  }
  return folder;
}

/** Keeps each tree as `{path: content}`. */
export function memoryFreezer() {
  const trees = new Map([[EMPTY_TREE, {}]]);
  const blobs = new Map();
  const calls = [];
  const read = (source) =>
    fs.lstatSync(source).isSymbolicLink()
      ? `-> ${fs.readlinkSync(source)}`
      : fs.readFileSync(source, 'utf8');
  return {
    trees,
    calls,
    async tree(files) {
      calls.push(files);
      const entries = files.map((file) => [file.path, read(file.source)]).sort();
      const hash = createHash('sha256').update(JSON.stringify(entries)).digest('hex');
      trees.set(hash, Object.fromEntries(entries));
      return hash;
    },
    async blob(bytes) {
      const hash = createHash('sha256').update(bytes).digest('hex');
      blobs.set(hash, bytes);
      return hash;
    },
    read: async (hash) => blobs.get(hash),
    layOut: async (hash) => folderWith(trees.get(hash)),
    async repo(request) {
      calls.push(request);
      return { base: { id: 'c1', treeId: 't1', pack: 'p1' }, notices: [] };
    },
  };
}

/** Loads a project of these files, and gives the parts that tests look at. */
export async function load(files, { limits, ...options } = {}) {
  const folder = folderWith(files);
  const freezer = memoryFreezer();
  const { plan, problems } = await loadProject(folder, {
    freezer,
    limits: { ...DEFAULT_LIMITS, ...limits },
    ...options,
  });
  const lines = (severity) =>
    problems.filter((problem) => problem.severity === severity).map(formatProblem);
  return {
    folder,
    plan,
    project: plan?.projects[''],
    phases: new Map(plan?.phases.map((phase) => [phase.id, phase])),
    errors: lines('error'),
    warnings: lines('warning'),
    store: freezer,
    calls: freezer.calls,
    tree: (hash) => freezer.trees.get(hash),
  };
}

/** Loads a list of phases that must have no errors. */
export async function loadPhases(phases, files = {}, options = {}) {
  const loaded = await load({ 'phases.yaml': { phases }, ...files }, options);
  if (loaded.errors.length > 0) throw new Error(loaded.errors.join('\n'));
  return loaded;
}

/** The errors of a list of phases, as one text. */
export async function errorsOf(phases, files = {}, options = {}) {
  return (await load({ 'phases.yaml': { phases }, ...files }, options)).errors.join('\n');
}

export const command = (id, more = {}) => ({ id, run: 'true', ...more });
export const task = (id, more = {}) => ({ id, prompt: 'Work.', ...more });
