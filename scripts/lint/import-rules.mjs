// The layers of docs/internals/architecture.md, as an ESLint rule.
import path from 'node:path';
import { onImports } from './imports.mjs';

/** These import nothing of ours, and every other package may import them. */
const FOUNDATION = ['model', 'text'];
/** The other packages of ours that each package may import values from. */
const MAY_IMPORT = {
  model: [],
  text: [],
  project: [],
  files: [],
  client: [],
  engine: [],
  store: ['engine', 'files'],
  workspace: ['project', 'files'],
  worker: ['store', 'workspace', 'files'],
  agents: ['project', 'workspace'],
  gates: ['project', 'workspace'],
  instruments: ['workspace'],
  cli: ['client', 'project', 'files'],
  dashboard: ['client'],
};
/** These may load anything else with `await import()`, which keeps their start quick. */
const THIN_CLIENTS = ['cli'];

const root = path.resolve(import.meta.dirname, '../..');

function reachableFrom(name) {
  return MAY_IMPORT[name].flatMap((next) => [next, ...reachableFrom(next)]);
}

/** Why `file` may not import `source` in this way (`value`, `type` or `lazy`); null if it may. */
function objection(file, source, way) {
  const [group, name] = path.relative(root, file).split(path.sep);

  if (source.startsWith('.')) {
    const target = path.resolve(path.dirname(file), source);
    if (target.startsWith(path.join(root, group, name, path.sep))) return null;
    return `"${source}" is outside ${group}/${name}. Import that package by its name.`;
  }

  const target = /^@helix\/([^/]+)/.exec(source)?.[1];
  if (!target) return null;
  if (group === 'services') {
    if (target in MAY_IMPORT) return null;
    return `Services never import each other. Move what ${name} needs from ${target} to a package.`;
  }

  const allowed = MAY_IMPORT[name];
  if (!allowed) return `packages/${name} has no entry in scripts/lint/import-rules.mjs. Add one.`;
  if (allowed.includes(target)) return null;
  if (FOUNDATION.includes(target) && !FOUNDATION.includes(name)) return null;
  if (THIN_CLIENTS.includes(name)) {
    return way === 'value' ? `${name} must load ${source} lazily, with await import().` : null;
  }
  if (reachableFrom(name).includes(target)) {
    if (way === 'type') return null;
    return `${name} may import only types from ${target}. Have ${allowed.join(' or ')} re-export the value.`;
  }
  const choices = FOUNDATION.includes(name) ? [] : [...FOUNDATION, ...allowed];
  return `${name} may not import ${target}. It may import ${choices.join(', ') || 'nothing of ours'}.`;
}

export const importRules = {
  meta: { type: 'problem', schema: [] },
  create: (context) =>
    onImports(context, (source, way) => objection(context.filename, source, way)),
};
