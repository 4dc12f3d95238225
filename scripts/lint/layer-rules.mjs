// The order within a package, as an ESLint rule: no import circle, and no import that points upward
// between its folders. Imports of types count too, since a reader follows those as well.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { onImports } from './imports.mjs';
import { LAYERS } from './layers.mjs';

const root = path.resolve(import.meta.dirname, '../..');
const parsed = new Map();

/** The files that `file` imports by a relative path. An editor keeps this process, so note changes. */
function importsOf(file) {
  const changedAt = fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (changedAt === undefined) return [];
  if (parsed.get(file)?.changedAt !== changedAt) {
    const files = ts
      .preProcessFile(fs.readFileSync(file, 'utf8'))
      .importedFiles.filter(({ fileName }) => /^\..*\.tsx?$/.test(fileName))
      .map(({ fileName }) => path.resolve(path.dirname(file), fileName));
    parsed.set(file, { changedAt, files });
  }
  return parsed.get(file).files;
}

/** The shortest chain of imports from `start` to a wanted file, going on only from passable ones. */
function findChain(start, isWanted, isPassable = () => true) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (isWanted(file)) return chain;
    if (!isPassable(file)) continue;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return null;
}

/** `folder` is null for a file at the top of `src`, which belongs to no layer. */
function locate(file) {
  const [group, name, , ...rest] = path.relative(root, file).split(path.sep);
  return {
    unit: `${group}/${name}`,
    folder: rest.length > 1 ? rest[0] : null,
    inner: rest.join('/'),
  };
}

function objection(file, target) {
  const show = (chain) => chain.map((link) => locate(link).inner).join(' → ');
  const circle = findChain(target, (next) => next === file);
  if (circle) return `This closes an import circle: ${show([file, ...circle])}.`;

  const { unit, folder } = locate(file);
  if (folder === null) return null;
  const order = LAYERS[unit] ?? [];
  if (!order.includes(folder)) return `Give ${folder}/ its place in scripts/lint/layers.mjs.`;
  const above = order.slice(0, order.indexOf(folder));
  const upward = findChain(
    target,
    (next) => above.includes(locate(next).folder),
    (next) => locate(next).folder === null,
  );
  return (
    upward && `This points upward from ${folder}/: ${show(upward)}. See scripts/lint/layers.mjs.`
  );
}

export const layerRules = {
  meta: { type: 'problem', schema: [] },
  create: (context) =>
    onImports(context, (source) =>
      source.startsWith('.')
        ? objection(context.filename, path.resolve(path.dirname(context.filename), source))
        : null,
    ),
};
