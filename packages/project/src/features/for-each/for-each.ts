// `for_each`: where a phase's list comes from. Its items become copies of it once it is reached.
import type { ForEach } from '@helix/model';
import { z } from 'zod';
import { suggest } from '../../documents/did-you-mean.ts';
import { quote } from '../../documents/problem.ts';
import type { SourceLocation } from '../../documents/source-location.ts';
import { asLosslessData, getKey, isBlank } from '../../documents/values.ts';
import { cleanGlob, escapes } from '../../globs.ts';
import { type Feature, type PhaseDraft, type PhaseList, plansWithin } from '../../phases/scope.ts';
import { keysOf } from '../../schema/keys.ts';
import { flag } from '../../schema/scalars.ts';
import { itemFieldsOf, whyUnusable } from './item-list.ts';
import { parentOfItems } from './items.ts';

const FORMS = "a list, params.NAME, or a file of a phase's output such as list/modules.json";

const KEYS = {
  for_each: z.preprocess(
    asLosslessData,
    z.union([z.string(), z.array(z.unknown())], { error: `must be ${FORMS}` }),
  ),
  sequential: flag,
};

export const forEach: Feature = {
  phaseKeys: KEYS,
  hints: {
    for_each: `Runs the phase once for each item of ${FORMS}.`,
    sequential: 'With for_each: each item starts from the result of the one before it.',
  },
  expand: readForEach,
  link: guardLists,
  compile: (phase) => (phase.forEach ? parentOfItems(phase) : phase),
  finish(draft) {
    if (!draft.phase.forEach || !plansWithin(draft)) return;
    draft.raw.location
      .key('for_each')
      .error("a phase that writes a plan can't have for_each. Have one plan list all the work.");
  },
};

function readForEach(draft: PhaseDraft, list: PhaseList): void {
  const { raw, phase } = draft;
  const { for_each: source, sequential } = keysOf(raw, KEYS);
  const location = raw.location.at('for_each');
  if (source === undefined) {
    if (!('for_each' in raw.written)) {
      if (sequential !== undefined)
        raw.location.key('sequential').warn('sequential is ignored without for_each.');
    } else if (isBlank(raw.written.for_each))
      location.error(`for_each is empty. Give it ${FORMS}.`);
    return;
  }
  const found = Array.isArray(source) ? { items: source } : findList(source, draft, location, list);
  if (!found) return;
  const { limits } = list.scope.files.folder;
  const error = found.items && whyUnusable(found.items, itemFieldsOf(phase), limits);
  if (error) location.error(`the list of for_each ${error}`);
  phase.forEach = { ...found, ...(sequential && { sequential }) };
}

function findList(
  source: string,
  { sources }: PhaseDraft,
  location: SourceLocation,
  { scope, folders }: PhaseList,
): ForEach | null {
  const [, param] = /^params\.([^/]*)$/.exec(source) ?? [];
  if (param !== undefined) {
    const all = scope.rules.params ?? {};
    const items = getKey(all, param);
    if (Array.isArray(items)) return { items, param };
    location.error(
      items === undefined
        ? `the project has no parameter ${quote(param)}.${suggest(param, Object.keys(all))}`
        : `the parameter ${quote(param)} is no list. Give it "type: list".`,
    );
    return null;
  }

  const name = cleanGlob(source);
  const [, folder, path] =
    /^phases\/([^/]+)\/output\/(.+)$/.exec(name) ?? /^([^/]+)\/(?:output\/)?(.+)$/.exec(name) ?? [];
  if (folder === undefined || path === undefined || escapes(name)) {
    location.error(`for_each must be ${FORMS}, but is ${quote(source)}.`);
    return null;
  }
  const id = folders.ownerOf(folder) ?? folder;
  sources.push({ value: { phase: id, globs: [path], flattenInto: null }, location });
  const phase = getKey(scope.planLimits?.earlier ?? {}, id) ?? scope.prefix + id;
  return { file: { phase, path } };
}

/** A bad list is wrong work of the phase that wrote it, which can then try again. */
function guardLists(drafts: readonly PhaseDraft[]): void {
  const byId = new Map(drafts.map(({ phase }) => [phase.id, phase]));
  for (const { phase } of drafts) {
    const file = phase.forEach?.file;
    const writer = file && byId.get(file.phase);
    // The gates of a phase with items judge each item's output, and not the whole.
    if (!writer || writer.forEach) continue;
    const options = { list: file.path, fields: itemFieldsOf(phase) };
    writer.gates = [...writer.gates, { name: 'list_valid', type: 'list_valid', options }];
  }
}
