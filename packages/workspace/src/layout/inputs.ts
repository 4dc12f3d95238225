import path from 'node:path';
import {
  below,
  type Entry,
  type FileStore,
  foldersOf,
  overlay,
  sameContent,
  type Tree,
} from '@helix/files';
import { digest, type InputRule, type PhaseTask } from '@helix/model';
import { globMatcher } from '@helix/project';
import { listSome } from '@helix/text';
import { misconfigured } from '../failures.ts';
import type { Refused } from '../workspace.ts';

const INPUT = 'input/';
const LINK_HOPS = 8;

export interface Inputs {
  kind: 'inputs';
  /** All of `input/`. */
  input: Tree;
  /** The rest of the phase's own folder. */
  others: Tree;
  /** For `Result.inputs`. */
  fingerprint: string | undefined;
}

/** Works out a phase's `input/` from the user's own files, upstream outputs and input rules. */
export async function gatherInputs(task: PhaseTask, files: FileStore): Promise<Inputs | Refused> {
  const { phase, upstream } = task;
  const folder = await files.getTree(phase.files);
  const own = folder
    .filter((entry) => entry.path.startsWith(INPUT))
    .flatMap((entry) => moved(entry, entry.path.slice(INPUT.length), folder));
  const layers: Tree[] = [own];
  for (const { inputFolder, result } of upstream) {
    if (inputFolder !== null) layers.push(below(inputFolder, await files.getTree(result.tree)));
  }

  const claims = new Map(own.map((entry) => [entry.path, { entry, source: 'its own input/' }]));
  for (const rule of phase.inputRules) {
    // An optional phase that failed has no result, and its dependents go on without it.
    const source = upstream.find(({ id }) => id === rule.phase);
    if (!source) continue;
    const output = await files.getTree(source.result.tree);
    const unmatched = rule.globs.filter((glob) => matching([glob], output).length === 0);
    if (unmatched.length > 0) return misconfigured(noMatch(phase.id, rule, unmatched, output));
    for (const entry of arriving(rule, output)) {
      const earlier = claims.get(entry.path);
      if (earlier && !sameBytes(earlier.entry, entry)) {
        return misconfigured(
          `Phase "${phase.id}" would get input/${entry.path} from both ${earlier.source} and ` +
            `"${rule.phase}", with different content. Rename one, or narrow its input_from.`,
        );
      }
      claims.set(entry.path, { entry, source: `"${rule.phase}"` });
    }
  }

  const input = overlay(
    ...layers,
    [...claims.values()].map(({ entry }) => entry),
  );
  const folders = new Set([...claims.keys()].flatMap(foldersOf));
  const clashes = [...claims.keys()].filter((name) => folders.has(name));
  if (clashes.length > 0) {
    return misconfigured(
      `In the input/ of phase "${phase.id}", one source has a file where another has a folder: ` +
        `${listSome(clashes)}. Rename one, or narrow its input_from.`,
    );
  }
  return {
    kind: 'inputs',
    input,
    others: folder.filter((entry) => !/^(input|output)(\/|$)/.test(entry.path)),
    fingerprint: phase.inputRules.length > 0 ? digest(input) : undefined,
  };
}

function matching(globs: string[], output: Tree): Tree {
  const matches = globMatcher(globs);
  return output.filter((entry) => matches(entry.path));
}

function arriving({ globs, flattenInto }: InputRule, output: Tree): Entry[] {
  return matching(globs, output).flatMap((entry) => {
    const name = path.posix.basename(entry.path);
    return moved(
      entry,
      flattenInto === null ? entry.path : path.posix.join(flattenInto, name),
      output,
    );
  });
}

/** Away from its tree a link would lead nowhere, so the file behind it comes in its place. */
function moved(entry: Entry, to: string, tree: Tree): Entry[] {
  let found: Entry | undefined = entry;
  for (let hops = 0; found?.kind === 'link' && hops < LINK_HOPS; hops++) {
    const target: string = path.posix.join(path.posix.dirname(found.path), found.target);
    found = tree.find((other) => other.path === target);
  }
  if (found?.kind === 'file') return [{ ...found, path: to }];
  return entry.path === to ? [entry] : [];
}

function sameBytes(a: Entry, b: Entry): boolean {
  return a.kind === 'file' && b.kind === 'file' ? a.hash === b.hash : sameContent(a, b);
}

function noMatch(id: string, rule: InputRule, globs: string[], output: Tree): string {
  const there = output.length > 0 ? `has ${listSome(output.map(({ path }) => path))}` : 'is empty';
  return (
    `Phase "${id}" needs ${globs.join(', ')} from "${rule.phase}", but that output ${there}. ` +
    `Correct the name, or list it under the output of "${rule.phase}".`
  );
}
