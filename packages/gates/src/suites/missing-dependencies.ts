/**
 * Reads from a failed run what it lacks. A tool words a missing dependency just as it words a module
 * that is yet to be written, so each ecosystem also says which names are the code's own.
 */
import { stripVTControlCharacters } from 'node:util';
import { missingProgramIn } from '../commands/missing-program.ts';
import {
  isOwnCrate,
  isOwnGoPackage,
  isOwnHeader,
  isOwnNodeModule,
  isOwnProgram,
  isOwnPythonModule,
  type Code,
  type Ownership,
} from './own-modules.ts';

interface Ecosystem {
  /** The first group of each is the name. */
  complaints: RegExp[];
  /** Left out where nothing that an agent writes could be meant. */
  isOwn?: Ownership;
}

const MAX_NAMES = 20;

const ECOSYSTEMS: Record<string, Ecosystem> = {
  node: {
    complaints: [
      /Cannot find (?:module|package|dependency) '([^'\n]+)'/g,
      /No such built-in module: (\S+)/g,
      /Failed to resolve import "([^"\n]+)"/g,
      /Failed to load url (\S+) \(resolved id/g,
      /(?:Test environment|Preset) (\S+) (?:cannot be|not) found/g,
    ],
    isOwn: isOwnNodeModule,
  },
  python: {
    complaints: [/(?:ModuleNotFoundError|\bpython[\d.]*): No module named '?([\w.]+)'?/g],
    isOwn: isOwnPythonModule,
  },
  pythonPlugins: {
    complaints: [
      /Missing required plugins: (.+)/g,
      /: error: unrecognized arguments: (--cov|--numprocesses|-n|--timeout|--benchmark)\b/g,
      /No package metadata was found for (\S+)/g,
    ],
  },
  go: {
    complaints: [
      /(?:no required module provides|module providing) package ([^\s;:]+)/g,
      /package (\S+) is not in (?:GOROOT|std)/g,
      /: ([^\s@]+)@v\S+: (?:module lookup disabled|missing go\.sum|replacement directory|Get "|reading http).*/g,
      /requires (go >= [\d.]+)/g,
    ],
    isOwn: isOwnGoPackage,
  },
  cargo: {
    complaints: [
      /no matching package named `([^`\n]+)` found/g,
      /failed to (?:get|download|select a version for the requirement) `([\w-]+)[^`\n]*`/g,
      /(?:can't find crate for|unresolved import) `(\w+)`/g,
      /(?:linker|The system library) `([^`\n]+)` (?:required by crate `\S+` was )?not found/g,
    ],
    isOwn: isOwnCrate,
  },
  cmake: {
    // CMake says the same in a warning, of a package that is optional.
    complaints: [
      /^CMake Error.*\n +(?:Could NOT find |By not providing "Find)([\w+-]+).*/gm,
      /^CMake Error.*\n +Could not find a package configuration file provided by\s+"([^"\n]+)"/gm,
      /^CMake Error.*\n +(?:A|The following) required packages? (?:was|were) (not found).*(?:\n+ +- .*)*/gm,
      /No (CMAKE_\w+_COMPILER) could be found/g,
    ],
  },
  c: {
    complaints: [
      /fatal error: (?:\S+: No such file or directory|'\S+' file not found)\n.*#\s*include\s*<([^>\n]+)>/g,
      /(?:cannot find -l|library not found for -l|ld: library ')([\w+.-]+)/g,
    ],
    isOwn: isOwnHeader,
  },
  system: {
    complaints: [/\b(lib[\w+.-]{1,80}): cannot open shared object file/g],
  },
  programs: {
    complaints: [/\bspawn(?:Sync)? (\S+) ENOENT/g, /exec: "([^"\n]+)": executable file not found/g],
    isOwn: isOwnProgram,
  },
};

/** Each in the words of the tool that lacks it. */
export async function findMissingDependencies(output: string, code: Code): Promise<string[]> {
  const text = stripVTControlCharacters(output).replaceAll('\r\n', '\n');
  const missing: string[] = [];
  for (const { complaints, isOwn } of Object.values(ECOSYSTEMS)) {
    const matches = complaints.flatMap((pattern) => [...text.matchAll(pattern)]);
    const named = new Map(matches.map(([complaint, name = '']) => [name, complaint]));
    for (const [name, complaint] of [...named].slice(0, MAX_NAMES)) {
      if (!(await isOwn?.(name, code))) missing.push(complaint);
    }
  }
  const program = missingProgramIn(text);
  if (program && !isOwnProgram(program, code)) missing.push(`${program} was not found`);
  return missing;
}
