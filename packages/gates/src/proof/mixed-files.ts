// Some files hold both what judges the code and what belongs to it: a manifest has scripts and
// dependencies, a makefile has checks and the build, a Rust file has tests and source. A graft puts
// the judging parts of one version into another. If those are the same, it returns that one as it is.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isMapping } from '@helix/project';
import { parse as parseToml, stringify as stringifyToml } from 'smol-toml';

export type Graft = (into: string, from: string) => string;

interface Block {
  key: string;
  start: number;
  end: number;
}

const NODE_KEYS =
  'scripts jest mocha ava tap nyc c8 vitest eslintConfig eslintIgnore prettier xo standard tsd';
const PYTHON_TOOLS =
  'pytest coverage ruff mypy pyright basedpyright ty pylint flake8 black isort tox poe taskipy pdm.scripts hatch.envs.*.scripts';
const CARGO_KEYS =
  'lints workspace.lints profile.test package.autotests lib.test lib.doctest lib.harness';

const CHECK_TARGET = /test|check|lint|cover|verify|smoke|vet|^ci$/i;
const BUILD_TARGET = /^(?:all|build|compile|install|clean|deps|generate)$|[./%$]/;
const MAKE_SETTING = /test|check|lint|cov|^(?:SHELL|\.SHELLFLAGS|MAKEFLAGS)$/i;

const json = { parse: JSON.parse, stringify: (value: unknown) => JSON.stringify(value, null, 2) };
const toml = { parse: parseToml, stringify: stringifyToml };

const GRAFTS: [name: RegExp, graft: Graft][] = [
  [/^package\.json$/, byKeys(json, NODE_KEYS)],
  [/^composer\.json$/, byKeys(json, 'scripts')],
  [/^pyproject\.toml$/, byKeys(toml, PYTHON_TOOLS.replace(/\S+/g, 'tool.$&'))],
  [/^Cargo\.toml$/, byKeys(toml, CARGO_KEYS)],
  [/^setup\.cfg$/, byBlocks(toolSections)],
  [/^(?:GNUm|[Mm])akefile$|\.mk$/, byBlocks(checkRules)],
  [/^CMakeLists\.txt$/, byBlocks(ctestCalls)],
  [/\.rs$/, byBlocks(rustTests)],
];

export function graftFor(file: string): Graft | undefined {
  return GRAFTS.find(([name]) => name.test(path.basename(file)))?.[1];
}

/** The text of a Rust file with blank lines in place of its tests. */
export function withoutRustTests(text: string): string {
  return rewrite(text, rustTests(text), ({ start, end }) =>
    text.slice(start, end).replace(/.+/g, ''),
  );
}

function byKeys(
  format: { parse(text: string): unknown; stringify(value: unknown): string },
  keys: string,
): Graft {
  const parse = (text: string): unknown => (text === '' ? {} : format.parse(text));
  return (into, from) => {
    try {
      const [before, source] = [parse(into), parse(from)];
      const after = keys
        .split(' ')
        .reduce((value, key) => withKey(value, source, key.split('.')), before);
      return isDeepStrictEqual(after, before) ? into : format.stringify(after);
    } catch {
      // One of them can't be parsed, so its parts can't be told apart.
      return from;
    }
  };
}

/** `value`, with what `source` has at that path. A `*` stands for each key that `value` has there. */
function withKey(value: unknown, source: unknown, [key, ...rest]: string[]): unknown {
  if (key === undefined) return source;
  const table = isMapping(value) ? value : {};
  let result = value;
  for (const name of key === '*' ? Object.keys(table) : [key]) {
    const inner = withKey(table[name], isMapping(source) ? source[name] : undefined, rest);
    if (isDeepStrictEqual(inner, table[name])) continue;
    const { [name]: _replaced, ...others } = isMapping(result) ? result : {};
    result = inner === undefined ? others : { ...others, [name]: inner };
  }
  return result;
}

/** Each block gives way to its namesake, or goes if it has none. Those that it lacks come last. */
function byBlocks(blocksOf: (text: string) => Block[]): Graft {
  return (into, from) => {
    const wanted = new Map<string, string[]>();
    for (const { key, start, end } of blocksOf(from)) {
      wanted.set(key, [...(wanted.get(key) ?? []), from.slice(start, end)]);
    }
    const replaced = rewrite(into, blocksOf(into), ({ key }) => wanted.get(key)?.shift() ?? '');
    return [replaced, ...[...wanted.values()].flat().map((text) => `${text}\n`)].join('\n');
  };
}

function rewrite(text: string, blocks: Block[], replacement: (block: Block) => string): string {
  let [result, done] = ['', 0];
  for (const block of blocks) {
    result += text.slice(done, block.start) + replacement(block);
    done = block.end;
  }
  return result + text.slice(done);
}

function blockOf(match: RegExpExecArray, key: string): Block {
  return { key, start: match.index, end: match.index + match[0].trimEnd().length };
}

function toolSections(text: string): Block[] {
  const sections = text.matchAll(
    /^\[((?:tool:pytest|coverage:|flake8|pycodestyle|mypy|isort|pylint|tox:|testenv)[^\]\n]*)\].*(?:\r?\n(?!\[).*)*/gm,
  );
  return [...sections].map((match) => blockOf(match, match[1] ?? ''));
}

/** The rules of checks and of the phony targets that those need, and the variables for checks. */
function checkRules(text: string): Block[] {
  const statements = [
    ...text.matchAll(
      /^(?:(?:export|override) +)?([^\s#:=][^:=\n]*?) *([:?+!]*=|::?)((?:.*\\\r?\n)*.*)(?:(?:\r?\n(?:#.*)?)*\r?\n\t(?:.*\\\r?\n)*.*)*/gm,
    ),
  ];
  const isRule = (match: RegExpExecArray): boolean => !match[2]?.endsWith('=');
  const names = statements.filter(isRule).map((match) => match[1] ?? '');
  const checks = new Set([
    '.IGNORE',
    ...names.filter((it) => CHECK_TARGET.test(it) && !BUILD_TARGET.test(it)),
  ]);
  for (const target of checks) {
    const needs = statements.flatMap((it) => (it[1] === target && it[3]?.match(/\S+/g)) || []);
    for (const name of needs) if (!BUILD_TARGET.test(name)) checks.add(name);
  }
  return statements
    .filter((it) => (isRule(it) ? checks.has(it[1] ?? '') : MAKE_SETTING.test(it[1] ?? '')))
    .map((match) => blockOf(match, `${isRule(match)} ${match[1]}`));
}

function ctestCalls(text: string): Block[] {
  const calls = text.matchAll(
    /^[ \t]*(add_test|set_tests_properties|set_property(?=\s*\(\s*TEST))\s*\(\s*(?:NAME\s+|TEST\s+)?([^\s)]+)/gim,
  );
  return balanced(text, calls, '()');
}

function rustTests(text: string): Block[] {
  const items = text.matchAll(
    /^[ \t]*#\[(?:cfg\(test\)|(?:\w+::)?test\b[^\]\n]*)\]\s*(?:#\[[^\n]*?\]\s*)*(?:pub(?:\(\w+\))? +)?(?:async +)?(mod|fn) +(\w+)/gm,
  );
  return balanced(text, items, '{}');
}

/** Each head up to the bracket that closes its body, or its semicolon. Nested ones are left out. */
function balanced(text: string, heads: Iterable<RegExpExecArray>, [open, close]: string): Block[] {
  const token = /"(?:\\[^]|[^"\\])*"|\br(#+)"[^]*?"\1|'(?:\\.|[^'\\])'|\/\/.*|[(){};]/g;
  const blocks: Block[] = [];
  for (const head of heads) {
    if (head.index < (blocks.at(-1)?.end ?? 0)) continue;
    token.lastIndex = head.index;
    for (let depth = 0, found; (found = token.exec(text)?.[0]);) {
      if (found === open) depth += 1;
      if (found === close ? --depth > 0 : found !== ';' || depth > 0) continue;
      blocks.push({ key: `${head[1]} ${head[2]}`, start: head.index, end: token.lastIndex });
      break;
    }
  }
  return blocks;
}
