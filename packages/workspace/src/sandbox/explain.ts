// A command that fails for want of a hidden file says only that there is no such file.
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { listSome } from '@helix/text';
import { COVERED, innermost, realPaths, type SandboxRules } from './rules.ts';

/** From where a path starts to where it must have ended. It may hold spaces, so it may end sooner. */
const PATH_AND_MORE = /(?<![\w./~-])(?=((?:~|\$HOME)?\/[^\n'"`‘’:]{1,300}))/g;
const FAILED_WRITE = /^.*(?:Read-only file system|cannot (?:touch|create)).*$/gim;
const MAX_NAMED = 3;

export interface Trouble {
  /** The end of what the command printed. */
  output: string;
  refusedHosts: ReadonlySet<string>;
  home: string;
  /** Folders that no line of a project should open. */
  forbidden: string[];
}

/** Says that a command ran confined, and how to allow what it seems to have lacked. */
export function explainFailure(
  rules: SandboxRules,
  { output, refusedHosts, home, forbidden }: Trouble,
): string {
  const hidden = realPaths([...COVERED, ...rules.hidden]);
  const shown = [
    ...rules.tools.keys(),
    ...rules.overlays.map(({ target }) => target),
    ...realPaths([...rules.readable, ...rules.writable]),
  ];
  const isKeptFrom = (file: string): boolean =>
    innermost(file, hidden) > innermost(file, shown) &&
    innermost(file, forbidden) < 0 &&
    ![home, ...COVERED].includes(file);
  const unwritable = (output.match(FAILED_WRITE) ?? []).flatMap((line) =>
    realPaths(pathsIn(line, home).slice(-1).map(nearestFolder)).filter(
      (folder) => /Read-only/i.test(line) || isKeptFrom(folder),
    ),
  );
  const named = realPaths(pathsIn(output, home).flatMap(longestThatExists));
  const missed = named.filter((file) => isKeptFrom(file) && !unwritable.includes(file));
  const list = (names: Iterable<string>): string =>
    JSON.stringify(
      [...new Set(names)].slice(0, MAX_NAMED).map((it) => it.replace(`${home}/`, '~/')),
    );
  const sockets = missed.filter((file) => statSync(file).isSocket());
  const allowances = Object.entries({
    read: missed.filter((it) => !sockets.includes(it)),
    write: [...sockets, ...unwritable],
    network: [...refusedHosts],
  })
    .filter(([, names]) => names.length > 0)
    .map(([key, names]) => `${key}: ${list(names)}`);
  const lacks = listSome([...missed, ...unwritable, ...refusedHosts], MAX_NAMED);
  if (lacks === '')
    return `It ran in the sandbox${rules.network === true ? '' : ', with a narrowed network'}.`;
  return (
    `It ran in the sandbox, which keeps it from ${lacks}. To allow that, add this line to the phase, ` +
    `or below "config" in project.yaml or .helix.yaml:\n  sandbox: { ${allowances.join(', ')} }`
  );
}

function pathsIn(text: string, home: string): string[] {
  const found = [...text.matchAll(PATH_AND_MORE)].map(([, it = '']) => it);
  return [...new Set(found)].map((it) => it.replace(/^(~|\$HOME)/, home));
}

function longestThatExists(text: string): string[] {
  const ends = [...text.matchAll(/[\s,;)\]>]|\.(?=\s|$)|$/g)].map(({ index }) => index);
  return ends
    .map((end) => text.slice(0, end))
    .filter((it) => existsSync(it))
    .slice(-1);
}

function nearestFolder(file: string): string {
  return existsSync(file) ? file : nearestFolder(path.dirname(file));
}
