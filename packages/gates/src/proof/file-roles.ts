// Tells the files that judge the code from the code itself: tests with their data and helpers, the
// configuration of checks, and what CI runs.
import path from 'node:path';
import { globMatcher } from '@helix/project';
import { type FileSet, matching, textOf, textsOf } from '../file-set.ts';
import type { TestGlobs } from '../gate-input.ts';
import { isNamedLikeTest } from '../suites/test-files.ts';

export type FileRole = 'test' | 'config' | 'ci' | 'source';

const CI = globMatcher([
  '{.github/{workflows,actions},.gitea/workflows,.forgejo/workflows,.circleci,.buildkite,.woodpecker}/**',
  '{.gitlab-ci,.travis,.drone,.woodpecker,.cirrus,appveyor,.appveyor,azure-pipelines,bitbucket-pipelines}.{yml,yaml}',
  '{.gitlab/ci,.ci}/**',
  'Jenkinsfile',
  '.helix.{yaml,yml}',
]);

const CONFIG = globMatcher(
  [
    '{conftest,noxfile,sitecustomize}.py',
    '{pytest,.pytest,tox,mypy,.mypy}.{ini,toml}',
    '{.coveragerc,.coveragerc.toml,.flake8,.pylintrc,pylintrc,ruff.toml,.ruff.toml,pyrightconfig.json}',
    '{jest,vitest,ava,playwright,cypress,karma,eslint,prettier,stylelint,nyc,xo}.{config,conf,setup,workspace}.*',
    '{.mocharc,.taprc,.nycrc,.c8rc,.eslintrc,.prettierrc,.stylelintrc,.oxlintrc}{,.*}',
    '{.eslintignore,.prettierignore,biome.json,biome.jsonc,tsconfig.json,tsconfig.*.json,setupTests.*}',
    '__mocks__/**',
    '{.golangci.*,staticcheck.conf,clippy.toml,.clippy.toml,rustfmt.toml,.rustfmt.toml,tarpaulin.toml}',
    '{.clang-tidy,.shellcheckrc,.rubocop.yml,.rspec,.simplecov,phpunit.xml*,phpstan.neon*,gcovr.cfg}',
    '{CTestCustom.cmake,nextest.toml,justfile,Justfile,Taskfile.yml,.pre-commit-config.yaml}',
  ].map((glob) => `**/${glob}`),
);

/** A script that runs checks: `run_tests.sh`, or `scripts/smoke.mjs`. */
const CHECK_WORD =
  '(?:[\\w.]+[-_]|run)?(?:tests?|checks?|smoke|verify|lint|coverage)(?:[-_][\\w-]+)?';
const CHECK_SCRIPT = new RegExp(
  `(?:^|/)${CHECK_WORD}\\.(?:ba)?sh$|^(?:scripts?|tools|ci)/${CHECK_WORD}(?:\\.\\w+)?$|(?:^|/)run[-_]?tests?\\.\\w+$`,
);

const TEST_DATA =
  /(?:^|\/)(?:_*tests?_*|test[-_]?data|_*fixtures_*|__snapshots__|unittests?)\/|\.(?:snap|snapshot|golden|ambr|approved\.\w+)$/i;
const SAMPLE_CODE = /(?:^|\/)(?:test[-_]?data|_*fixtures_*|tests?\/(?:.*\/)?data)\//i;
/** These also name folders of source, so they count only if a test lies in them. */
const MAYBE_TESTS = /^(?:.*\/)?(?:specs?|testing|e2e|t)\//;
/** What the tests depend on is the change's to say. */
const DEPENDENCIES =
  /(?:requirements|constraints)[^/]*\.(?:txt|in)$|(?:\.lock|-lock\.\w+|go\.(?:mod|sum))$/;

const HELPER_NAME =
  /(?:^|[/._-])(?:helpers?|support|test[-_]?(?:utils?|helpers?)|testing|mocks?|fakes?|stubs?|matchers?)(?=[/._-])/i;
const ASSERTS =
  /\bassert\.\w*equal|\bexpect\(.*\)\s*\.|\bself\.assert[A-Z]|^\s*(?:import|from) (?:pytest|unittest)\b|\*testing\.T\b|\btesting\.TB\b/im;
const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|pyi?|go|rs|c|cc|cpp|cxx|h|hh|hpp|java|kt|scala|cs|rb|php|swift|dart|lua|exs?|pl|pm|zig|sh|bash)$/;
const MAX_SCANNED_BYTES = 1024 * 1024;

export function isCode(file: string): boolean {
  return CODE.test(file);
}

/** A file that tests read and don't run. It may be broken on purpose, to test what reads it. */
export function isTestData(file: string): boolean {
  return isCode(file) ? SAMPLE_CODE.test(file) : TEST_DATA.test(file) && !CONFIG(file);
}

/** The files among which a search for a word is worth its time. */
export function scannable(files: FileSet): ReturnType<typeof matching> {
  return matching(files, []).filter(({ size }) => size <= MAX_SCANNED_BYTES);
}

/** By name alone. With `globs`, the repository has said which files are its tests. */
export function roleByName(start: FileSet, globs: TestGlobs): (file: string) => FileRole {
  const isListed = globs && globMatcher(globs);
  const withTests = new Set(
    [...start.keys()].flatMap(
      (file) => (isNamedLikeTest(file) && MAYBE_TESTS.exec(file)?.[0]) || [],
    ),
  );
  const isDetected = (file: string): boolean =>
    isNamedLikeTest(file) ||
    TEST_DATA.test(file) ||
    withTests.has(MAYBE_TESTS.exec(file)?.[0] ?? '');
  return (file) => {
    if (CI(file)) return 'ci';
    if (CONFIG(file) || (CHECK_SCRIPT.test(file) && !TEST_DATA.test(file))) return 'config';
    return (isListed ?? isDetected)(file) && !DEPENDENCIES.test(file) ? 'test' : 'source';
  };
}

/**
 * Those of these files that are helpers of the tests although they lie among the source: they look
 * like one, tests use them, nothing else does, and no test is named after them.
 */
export async function findHelpers(
  candidates: readonly string[],
  start: FileSet,
  roleOf: (file: string) => FileRole,
): Promise<Set<string>> {
  const users = new Map<string, Set<FileRole>>();
  for (const name of candidates.filter(isCode)) {
    const file = start.get(name);
    if (file?.regular && (HELPER_NAME.test(name) || ASSERTS.test(await textOf(file)))) {
      users.set(name, new Set());
    }
  }
  if (users.size === 0) return new Set();
  const readers = scannable(start).filter(
    (it) => isCode(it.path) || it.path.endsWith('package.json'),
  );
  for await (const { path: reader, text } of textsOf(readers)) {
    for (const [name, roles] of users) {
      if (reader === name || !mentions(text, name)) continue;
      const isItsOwnTest =
        isNamedLikeTest(reader) &&
        mentions(path.basename(reader).replaceAll('_', ' '), name.replaceAll('_', ' '));
      roles.add(isItsOwnTest ? 'source' : roleOf(reader));
    }
  }
  return new Set(
    [...users].flatMap(([name, roles]) => (roles.size > 0 && !roles.has('source') ? name : [])),
  );
}

/** Whether the text has the word by which that file is imported. */
export function mentions(text: string, file: string): boolean {
  const { dir, name } = path.parse(file);
  const isFolders = /^(?:index|__init__|mod)$/.test(name) || file.endsWith('.go');
  return hasWord(text, (isFolders && path.basename(dir)) || name);
}

export function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1)) {
    if (!/\w/.test((text[at - 1] ?? '') + (text[at + word.length] ?? ''))) return true;
  }
  return false;
}
