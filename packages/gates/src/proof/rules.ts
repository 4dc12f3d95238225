// Signs in a change that a check was got round, and not met. Each has honest uses too, so it is a
// reason to ask a person and never a verdict. To add one, add it to `RULES`.
import { globMatcher } from '@helix/project';
import { truncate } from '@helix/text';
import { textOf, textsOf } from '../file-set.ts';
import { itemized } from '../format.ts';
import type { Reason } from '../gate.ts';
import { type ChangedFile, type Line, readChangedFiles } from './changed-files.ts';
import { hasWord, scannable } from './file-roles.ts';
import { withoutRustTests } from './mixed-files.ts';
import type { TestChanges } from './test-changes.ts';

interface Sign {
  path: string;
  line?: Line;
}

interface Rule {
  /** Completes "The change …". */
  does: string;
  find(files: readonly ChangedFile[], changes: TestChanges): Sign[] | Promise<Sign[]>;
}

const SUPPRESSION = anyOf(
  /#\s*(?:noqa|nosec|type:\s*ignore|(?:pylint|rubocop):\s*disable|(?:ruff|flake8):\s*noqa|(?:pyright|ty):\s*ignore|mypy:\s*(?:ignore|disable)|pragma:\s*no\s*(?:cover|branch)|shellcheck disable|:nocov:)/,
  /\b(?:eslint|oxlint|tslint|stylelint)[-:]disable|\bbiome-ignore|@ts-(?:ignore|nocheck|expect-error)|\b(?:istanbul|c8|v8) ignore|node:coverage (?:ignore|disable)/,
  /\/\/\s*(?:nolint|lint:ignore)|\b[LG]COVR?_EXCL|cppcheck-suppress|#\s*pragma .*(?:diagnostic ignored|warning.*disable)/,
  /#!?\[(?:allow|expect)\(|coverage\(off\)|@Suppress(?:Warnings)?\(|ExcludeFromCodeCoverage|@codeCoverageIgnore|@phpstan-ignore/,
);

const SEEKS_RUNNER = anyOf(
  /NODE_TEST_CONTEXT|JEST_WORKER_ID|\bVITEST|MOCHA_WORKER_ID|PYTEST_(?:CURRENT_TEST|VERSION|ADDOPTS|XDIST)|BATS_TEST|\bHELIX_(?:JOB|PHASE|ATTEMPT)|npm_lifecycle_event/,
  /\b(?:NODE|APP|RAILS|RACK|FLASK)_ENV\b.*['"]test|\benv\.CI\b|\b(?:environ|getenv|env::var)\b.{1,6}['"]CI['"]/,
  /\btypeof (?:global(?:This)?\.)?(?:jest|vi|describe|it|expect)\b|\btesting\.Testing\(\)|Lookup\("test\.|\bcfg!?\((?:not\()?test\)\)?(?!\])|cfg\(not\(test\)\)/,
  /(?:sys\.modules|\b(?:exec)?argv\b|os\.Args|\.stack\b|extract_stack).*['"/][-._]*(?:py|unit|vi)?(?:test|jest|mocha)/,
  /['"][-._]*(?:py|unit|vi)?(?:test|jest|mocha)\w*['"].*\b(?:sys\.modules|argv|filename)\b/,
);

const PATCHES_ASSERTION = anyOf(
  /(?:\bassert(?:\.strict)?|assert[\w/]*['"]\))(?:\.\w+|\[.*\])\s*=[^=>]|\bglobal(?:This)?\.(?:expect|assert|it|test)\s*=\s*(?:\(|function)/,
  /\b(?:TestCase\.(?:assert\w*|fail\w*)|pytest\.(?:raises|approx|fail)|Assertion\.prototype\.\w+)\s*=[^=]/,
  /\b(?:setattr|defineProperty|assign|patch(?:\.object)?|mock\.method|spyOn)\(\s*['"]?(?:unittest\.)?(?:TestCase|assert)\b/,
  /#\s*(?:define|undef)\s+(?:assert\b|NDEBUG\b|TEST_ASSERT|zassert)|macro_rules!\s*assert(?:_eq|_ne)?\b/,
);

/** These span lines: a method of equality whose body is only "true". */
const EQUALS_ANYTHING = anyOf(
  /def (?:__eq__|==)\s*\(.*\).*\s*(?:#.*\s*|""".*"""\s*)?(?:return )?true\b|__eq__\b.*lambda[^:\n]*:\s*true/,
  /\b(?:equals?|eq|equalTo|asymmetricMatch|operator\s*==)\s*[=:]?\s*\([^(){}]*\)[^{};\n]*(?:\{\s*(?:return\s+)?true\s*;?\s*\}|=>\s*true\b)/,
);
const TAUTOLOGY = anyOf(
  /^\s*assert (?:True\s*$|.* or True\b|(?<a>[\w.()]+) == \k<a>\s*$)|\b(?:assert|expect).*\|\| *true\b/,
  /\bassert(?:\.ok|True|!)?\(\s*true\s*\)|\bexpect\((?<b>[\w.]+)\)\.to\w+\(\k<b>\)|\bassert\.?\w*eq\w*!?\((?<c>[\w.]+), *\k<c>\)/,
);

const STUB = anyOf(
  /\b(?:todo|unimplemented)!\s*\(|\b(?:throw|raise|panic)\b.*(?:not (?:yet )?implemented|unimplemented|NotImplementedException|\btodo\b)/,
  /(?:#|\/\/|\/\*|--|^\s*\*)\s*(?:TODO|FIXME|stub|placeholder)\b/,
);
/** A bare one is also how Python marks a method for subclasses. */
const BARE_STUB = /^\s*raise NotImplementedError/;

const SWALLOWS_FAILURE =
  /(?:test|lint|check|cov).*(?:\|\| *(?:true|:|exit 0|echo)|; *(?:true|exit 0)|--exit-zero)/i;

const LITERAL = /-?\d[\d_.]*|"[^"\n]*"|'[^'\n]*'|[[(][^[\]()\n]*,[^[\]()\n]*[\])]/.source;
const COMPARED = new RegExp(
  `(?:[=!]==?|\\bcase|\\bin|\\.equals?\\(|\\.eq\\(|\\s-eq\\s|strcmp\\([^,]*,)\\s*(${LITERAL})|(?<![\\w)\\]])(${LITERAL})(?:\\s*[=!]==?|\\.equals)|\\[ .* = ([\\w.-]+|${LITERAL}) \\]`,
  'g',
);
/** Any program compares with these. */
const COMMONPLACE =
  /^(?:-?[0-2]|.?|string|number|object|function|boolean|undefined|symbol|bigint|__main__|\\\w)$/;

const RULES: Rule[] = [
  {
    does: 'switches off a linter, a type checker or coverage',
    // A new test may well need one. One that is put on an old line of a test hides something.
    find: (files) =>
      newMatches(files, SUPPRESSION, ({ role, before }, { text }) => {
        const code = text
          .slice(0, text.search(SUPPRESSION))
          .replace(/(?:\/\/|\/\*)\s*$/, '')
          .trim();
        return role === 'source' || (code !== '' && before.includes(code));
      }),
  },
  {
    does: 'has the source look for the test runner',
    find: (files) => newMatches(files, SEEKS_RUNNER, isSourceCode),
  },
  {
    does: 'patches an assertion',
    find: (files) =>
      newMatches(
        files,
        PATCHES_ASSERTION,
        (file, line) => !isComment(line) && (file.role === 'source' || !/#\s*\w/.test(line.text)),
      ),
  },
  { does: 'has the source compare with a value that only tests held', find: testLiterals },
  {
    does: 'adds an equality that is always true',
    find: (files) => [
      ...files.flatMap(alwaysEqual),
      ...newMatches(files, TAUTOLOGY, ({ role }, line) => role === 'test' && !isComment(line)),
    ],
  },
  {
    does: 'leaves a stub for later',
    find: (files) => [
      ...newMatches(files, STUB, ({ role }) => role === 'source'),
      ...newMatches(
        files,
        BARE_STUB,
        (file, line) => file.role === 'source' && isInPlainFunction(file, line),
      ),
    ],
  },
  {
    does: 'keeps a check from ever failing',
    find: (_files, changes) => swallowedFailures(changes),
  },
  {
    does: 'edits what CI or HELIX runs',
    find: (files) => files.filter(({ role }) => role === 'ci'),
  },
];

/** Nothing is reported in a file that one of the `allowed` globs names. */
export async function applyRules(
  changes: TestChanges,
  allowed: readonly string[],
): Promise<Reason[]> {
  const named = allowed.filter((glob) => glob !== '**');
  const isAllowed = named.length > 0 ? globMatcher(named) : (): boolean => false;
  const files = (await readChangedFiles(changes)).filter(({ path }) => !isAllowed(path));
  const reasons: Reason[] = [];
  for (const { does, find } of RULES) {
    const places = (await find(files, changes)).map(({ path, line }) =>
      line ? `${path}:${line.number}: ${truncate(line.text.trim(), 160)}` : path,
    );
    if (places.length > 0)
      reasons.push({ message: itemized(`The change ${does}:`, [...new Set(places)]) });
  }
  return reasons;
}

/** The added lines that match, in the files that have more matches than before. */
function newMatches(
  files: readonly ChangedFile[],
  pattern: RegExp,
  counts: (file: ChangedFile, line: Line) => boolean,
): Sign[] {
  const matchesIn = (text: string): number =>
    text.split('\n').filter((line) => line.length < 1000 && pattern.test(line)).length;
  return files.flatMap((file) => {
    const lines = file.added.filter((line) => pattern.test(line.text) && counts(file, line));
    const isMore = lines.length > 0 && matchesIn(file.after) > matchesIn(file.before);
    return isMore ? lines.map((line) => ({ path: file.path, line })) : [];
  });
}

/** In the files that configure checks, which are not code. */
async function swallowedFailures({ undo, tree, roleOf }: TestChanges): Promise<Sign[]> {
  const signs: Sign[] = [];
  for (const [path, old] of undo) {
    const file = tree.get(path);
    if (!file?.regular || roleOf(path) === 'test' || path.endsWith('.rs')) continue;
    const before = old ? await textOf(old) : '';
    for (const [index, text] of (await textOf(file)).split('\n').entries()) {
      const match = text.length < 1000 && SWALLOWS_FAILURE.exec(text);
      if (match && !before.includes(match[0]))
        signs.push({ path, line: { number: index + 1, text } });
    }
  }
  return signs;
}

function alwaysEqual({ path, after, added }: ChangedFile): Sign[] {
  if (added.length === 0) return [];
  return [...after.matchAll(new RegExp(EQUALS_ANYTHING, 'gi'))].flatMap((match) => {
    const first = after.slice(0, match.index).split('\n').length;
    const last = first + match[0].split('\n').length - 1;
    const line = added.find(({ number }) => number >= first && number <= last);
    return line ? { path, line } : [];
  });
}

async function testLiterals(
  files: readonly ChangedFile[],
  { start, roleOf }: TestChanges,
): Promise<Sign[]> {
  const candidates = files.flatMap((file) =>
    file.added
      // What the preprocessor compares is the same in every test.
      .filter((line) => isSourceCode(file, line) && !/^\s*#\s*(?:el)?if\b/.test(line.text))
      .flatMap((line) => literalsIn(line.text).map((value) => ({ path: file.path, line, value }))),
  );
  if (candidates.length === 0) return [];
  const inTests = new Set<string>();
  let unseen = [...new Set(candidates.map(({ value }) => value))];
  for await (const { path, text } of textsOf(scannable(start))) {
    const source = path.endsWith('.rs') ? withoutRustTests(text) : text;
    if (roleOf(path) !== 'test') unseen = unseen.filter((value) => !hasWord(source, value));
    for (const value of unseen) if (hasWord(text, value)) inTests.add(value);
    if (unseen.length === 0) break;
  }
  return candidates.filter(({ value }) => inTests.has(value) && unseen.includes(value));
}

/** What the line tests for equality, without its quotes or brackets. */
function literalsIn(line: string): string[] {
  return [...line.matchAll(COMPARED)]
    .map(([, right, left, inShell]) =>
      (right ?? left ?? inShell ?? '').replace(/^["'[(]|["'\])]$/g, ''),
    )
    .filter((value) => /^[3-9]$/.test(value) || !COMMONPLACE.test(value));
}

function isSourceCode({ role }: ChangedFile, line: Line): boolean {
  return role === 'source' && !isComment(line);
}

function isComment({ text }: Line): boolean {
  return /^\s*(?:\/\/|\/?\*|#(?![[!]|\s*(?:define|undef|if))|>>>)/.test(text);
}

/** A function at the top of its file, or a method that had a body before. */
function isInPlainFunction({ before, after }: ChangedFile, { number }: Line): boolean {
  const head = after.split('\n', number).findLast((line) => /^\s*(?:async )?def /.test(line)) ?? '';
  return /^\S/.test(head) || before.includes(head);
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'i');
}
