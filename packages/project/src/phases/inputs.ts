import type { InputRule } from '@helix/model';
import picomatch from 'picomatch';
import { quote } from '../documents/problem.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import { isBlank, isMapping } from '../documents/values.ts';
import type { PhaseFolders } from '../folder/phase-folders.ts';
import type { TreeFile } from '../freezer.ts';
import { cleanGlob, escapes, globMatcher, outputGlob } from '../globs.ts';
import { check } from '../schema/check.ts';
import { words } from '../schema/collections.ts';
import { itemsOf, type Located, located } from '../schema/keys.ts';
import { word } from '../schema/scalars.ts';
import type { RawPhase } from './raw-phase.ts';
import type { Scope } from './scope.ts';

export interface Inputs {
  /** With the ids as they are written. */
  rules: Located<InputRule>[];
  /** The phase's working folder, by path. */
  files: Map<string, TreeFile>;
}

/** What `input_from` and `input` add to `own`, the files of the phase's folder. */
export function readInputs(
  raw: RawPhase,
  own: TreeFile[],
  folders: PhaseFolders,
  scope: Scope,
): Inputs {
  const inputs: Inputs = {
    rules: readInputFrom(raw.keys.input_from, raw.location.at('input_from')),
    files: new Map(own.map((file) => [file.path, file])),
  };
  for (const key of ['files', 'reference'] as const) {
    for (const { value, location } of located(
      raw.keys.input?.[key],
      raw.location.at('input', key),
    )) {
      const glob = cleanGlob(value);
      const [, folder, below = '**'] = /^phases\/([^/]+)\/output(?:\/(.+))?$/.exec(glob) ?? [];
      const phase = folder === undefined ? undefined : folders.ownerOf(folder);
      if (escapes(glob)) {
        location.error(`input ${quote(value)} is outside the project. Copy it into the project.`);
      } else if (folder === undefined) {
        if (addFiles(glob, inputs, location, scope) || own.some(isNamedBy(glob))) continue;
        const writer = folders.writerOf(outputGlob(glob));
        if (writer !== undefined) {
          // In a repository it may have written the file into the checkout, and not into output/.
          if (!scope.rules.inRepo) inputs.rules.push(ruleFor(writer, [glob], location));
          continue;
        }
        // In a repository the path may be one of the checkout, which the phase has anyway.
        const needed = key === 'files' && !scope.rules.inRepo;
        const message = `input ${quote(value)} matches no file of the project that attempts may see.`;
        location.report(
          needed ? 'error' : 'warning',
          `${message} Paths start at the project's root.`,
        );
      } else if (phase === undefined && picomatch.scan(folder).isGlob) {
        location.error(
          `input ${quote(value)} must name one phase, as in phases/build/output/${below}.`,
        );
      } else {
        inputs.rules.push(ruleFor(phase ?? folder, [below], location));
      }
    }
  }
  return inputs;
}

function isNamedBy(glob: string): (file: TreeFile) => boolean {
  const matches = globMatcher([glob, `input/${glob}`]);
  return ({ path }) => matches(path);
}

function addFiles(
  glob: string,
  { files }: Inputs,
  location: SourceLocation,
  scope: Scope,
): boolean {
  const matches = scope.files.matching(glob);
  for (const { path: from, source } of matches) {
    const path = `input/${from.replace(/^(phases\/[^/]+\/)?input\//, '')}`;
    const rival = files.get(path);
    if (!rival) files.set(path, { path, source });
    else if (rival.source !== source) {
      location.warn(
        `${quote(from)} is left out, since another file of this phase is ${quote(path)}.`,
      );
    }
  }
  return matches.length > 0;
}

function readInputFrom(value: unknown, location: SourceLocation): Located<InputRule>[] {
  return itemsOf(value, location).flatMap((item) => {
    if (!isMapping(item.value)) {
      const id = check(word, item.value, item.location, 'input_from');
      return id === undefined ? [] : [ruleFor(id, [], item.location)];
    }
    return Object.entries(item.value).map(([id, names]) => {
      const globs = isBlank(names)
        ? []
        : check(words, names, item.location.at(id), `input_from.${id}`);
      return ruleFor(id, globs ?? [], item.location.key(id));
    });
  });
}

function ruleFor(phase: string, names: string[], location: SourceLocation): Located<InputRule> {
  const globs = outputGlobs(located(names, location), phase);
  return {
    value: { phase, globs: globs.length > 0 ? globs : ['**'], flattenInto: null },
    location,
  };
}

/** Names of a phase's output files, as globs below its `output/`. */
export function outputGlobs(names: Located<string>[], phaseId: string): string[] {
  return names.map(({ value, location }) => {
    const glob = outputGlob(value, phaseId);
    if (escapes(glob)) location.error(`${quote(value)} is outside output/. Give a path below it.`);
    return glob;
  });
}
