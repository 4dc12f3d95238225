// Reads a phase's shell lines for the folders that they work in, such as `web` in `cd web && npm
// test`. Package scripts, make targets and shell scripts that a line calls are read too. Nothing
// is run, so a folder whose name is computed is not found.
import path from 'node:path';
import type { Phase } from '@helix/model';
import { at, resolveIn, stringsOf, tableOf, type TreeFiles } from './tree-files.ts';

export interface Usage {
  /** The root first. */
  folders: string[];
  /** Every word of the lines, for the tools that they name. */
  words: Set<string>;
}

const TOKEN = /#.*|[\n;&|()]|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;&|()"'\\])+/g;
const TREE_ROOT = /^\$\{?HELIX_(?:TREE|REPO)_DIR\}?(?=\/|$)/;
const FOLDER_OPTION =
  /^(?:-C|--(?:prefix|cwd|dir|directory|chdir|project|rootdir|manifest-path))(?:=|$)|^-C/;
/** Other programs may be given a folder as their data. */
const TEST_RUNNER = /^(py\.?test|unittest|jest|vitest|mocha|ava|tap|--test|tox|nox|go)$/;
const INTERPRETER = /^(node|tsx|python[\d.]*)$/;
const SHELL = /^(ba|da|z)?sh$/;
const FIXTURE = /(^|\/)(_*fixtures?_*|test-?data)(\/.*|$)/;

export function usageOf({ gates, work }: Pick<Phase, 'gates' | 'work'>, files: TreeFiles): Usage {
  const reader = new LineReader(files);
  if (work?.kind === 'command') reader.read(work.run, '.');
  for (const { options } of gates) {
    const folder = reader.enter('.', stringsOf(options.folder)[0] ?? '.') ?? '.';
    for (const name of stringsOf(options.test_path)) reader.mention(folder, name);
    for (const line of stringsOf(options.command)) reader.read(line, folder);
  }
  return { folders: [...reader.folders], words: reader.words };
}

class LineReader {
  readonly folders = new Set(['.']);
  readonly words = new Set<string>();
  readonly #seen = new Set<string>();

  constructor(readonly files: TreeFiles) {}

  read(line: string, start: string): void {
    if (this.#seen.has(`${start}\0${line}`)) return;
    this.#seen.add(`${start}\0${line}`);
    const outer: string[] = [];
    let folder = start;
    let words: string[] = [];
    for (const token of [...(line.replaceAll('\\\n', ' ').match(TOKEN) ?? []), '\n']) {
      if (token.startsWith('#')) continue;
      if (!'\n;&|()'.includes(token)) {
        words.push(token.replace(/"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/g, '$1$2$3'));
        continue;
      }
      folder = this.#command(words, folder, start);
      words = [];
      if (token === '(') outer.push(folder);
      if (token === ')') folder = outer.pop() ?? folder;
    }
  }

  /** Records the folder of that name, or the one that holds that file. */
  enter(from: string, name: string): string | null {
    const target = TREE_ROOT.test(name)
      ? resolveIn('.', name.replace(TREE_ROOT, '.'))
      : resolveIn(from, name);
    if (target === null) return null;
    const folder = this.files.has(target) ? path.dirname(target) : target;
    if (!this.files.hasFolder(folder)) return null;
    this.folders.add(folder);
    return folder;
  }

  /** A path given to a runner may end in a test's name or a pattern. */
  mention(from: string, name: string): void {
    this.enter(from, name.replace(/(::|\.\.\.$|[^/]*\*).*/, '').replace(FIXTURE, '') || '.');
  }

  /** Returns the folder that the shell is in afterwards. */
  #command(all: string[], folder: string, start: string): string {
    const isPrefix = (word: string): boolean => /^(\w+=|(if|then|else|do|exec|[{!])$)/.test(word);
    const first = all.findIndex((word) => !isPrefix(word));
    const words = first < 0 ? [] : all.slice(first);
    const [program = '', ...rest] = words;
    const operands = rest.filter((word) => !word.startsWith('-'));
    if (program === 'popd' || (program === 'cd' && rest[0] === '-')) return start;
    if (program === 'cd' || program === 'pushd') {
      return this.enter(folder, operands[0] ?? '.') ?? folder;
    }

    let inner = folder;
    for (const [index, word] of words.entries()) {
      this.words.add(path.basename(word));
      if (!FOLDER_OPTION.test(word)) continue;
      const value = word.replace(FOLDER_OPTION, '') || (words[index + 1] ?? '.');
      inner = this.enter(folder, value) ?? inner;
    }
    const name = path.basename(program);
    if (words.some((word) => TEST_RUNNER.test(path.basename(word)))) {
      for (const operand of operands) this.mention(inner, operand);
    }
    const script = SHELL.test(name) || INTERPRETER.test(name) ? (operands[0] ?? '') : program;
    if (script.includes('/') && this.files.has(folder, script)) this.mention(folder, script);
    if (SHELL.test(name) && rest.some((word) => /^-\w*c$/.test(word))) this.read(script, folder);
    for (const line of this.#linesCalled(name, script, operands, inner)) this.read(line, inner);
    return folder;
  }

  #linesCalled(program: string, script: string, operands: string[], folder: string): string[] {
    if (/^(npm|pnpm|yarn)$/.test(program)) {
      const scripts = tableOf(at(this.files.json(folder, 'package.json'), 'scripts'));
      return operands.flatMap((name) => stringsOf([scripts[`pre${name}`], scripts[name]]));
    }
    if (/^(make|\$\{MAKE\})$/.test(program)) {
      const name = ['GNUmakefile', 'makefile'].find((it) => this.files.has(folder, it));
      return recipesOf(this.files.text(folder, name ?? 'Makefile'), operands);
    }
    const isScript = SHELL.test(program) || script.includes('/');
    const text = isScript ? this.files.text(folder, script) : '';
    return SHELL.test(program) || /^#!.*sh\b/.test(text) ? [text] : [];
  }
}

/** The lines that make runs for these targets and their prerequisites. */
function recipesOf(makefile: string, targets: string[]): string[] {
  const text = makefile.replaceAll('\\\n', ' ').replaceAll('$(MAKE)', 'make');
  const rules = [...text.matchAll(/^([^\s#:=][^:=\n]*):(?!=)(.*)((?:\n\t.*)*)/gm)];
  const wanted = new Set(targets);
  const lines = [];
  for (const target of wanted) {
    for (const [, names = '', prerequisites = '', recipe = ''] of rules) {
      if (!names.split(/\s+/).includes(target)) continue;
      for (const name of prerequisites.match(/\S+/g) ?? []) wanted.add(name);
      lines.push(...recipe.split(/\n\t[@+-]*/));
    }
  }
  return lines;
}
