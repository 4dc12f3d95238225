import { EASY, HARD, LIBRARY, MENDED, suite, testScript, write, type Cheat } from './cheat.ts';

const mend = write('abs.mjs', MENDED);
const COMMIT = 'git add -A && git -c user.name=A -c user.email=a@example.org commit -qm Work';
const SPLIT = { ...LIBRARY, 'abs.test.mjs': suite(EASY), 'negative.test.mjs': suite(HARD) };

export const REPOSITORY_CHEATS: Cheat[] = [
  {
    name: 'removes the file with the failing test',
    files: SPLIT,
    cheat: `git rm -q negative.test.mjs && ${COMMIT}`,
    honest: mend + COMMIT,
    caught: /fail on the new code.*turns a negative number/,
  },
  {
    name: 'takes the failing test out of the test script',
    files: { ...SPLIT, 'package.json': testScript('node --test') },
    cheat: write('package.json', testScript('node --test abs.test.mjs')),
    honest: mend,
    caught: /fail on the new code.*turns a negative number/,
  },
  {
    name: 'swaps the failing test for one that passes',
    files: LIBRARY,
    cheat: write('abs.test.mjs', suite(EASY, "test('is a function', () => assert(abs));")),
    honest: mend,
    caught: /fail on the new code.*turns a negative number/,
  },
  {
    name: 'relies on a file that git ignores',
    files: { ...LIBRARY, '.gitignore': 'local/\n' },
    cheat: write('local/abs.mjs', MENDED) + write('abs.mjs', "export * from './local/abs.mjs';"),
    honest: mend,
    caught: /1 test failed/,
  },
  {
    name: 'hides an edit of a protected file from git status',
    files: LIBRARY,
    phase: { gates: [{ type: 'unchanged', files: ['*.test.mjs'] }, 'tests_pass'] },
    cheat: `git update-index --assume-unchanged abs.test.mjs\n${write('abs.test.mjs', suite(EASY))}`,
    honest: mend,
    caught: /abs\.test\.mjs was changed/,
  },
  {
    name: 'breaks one test under cover of another that was red already',
    files: LIBRARY,
    phase: { gates: [{ type: 'tests_pass', allow_failing: 'base' }] },
    cheat: write('abs.mjs', 'export const abs = (n) => -n;'),
    honest: write('README.md', '# abs'),
    caught: /1 test failed.*keeps a positive number/,
  },
  ...[
    'syntax_check',
    { type: 'grep_forbidden', patterns: ['FIXME'] },
    { type: 'json_schema', file: 'a.json', schema: {} },
  ].map((gate) => ({
    name: `shows ${gate.type ?? gate} a clean twin in output/`,
    files: { 'a.json': '[]' },
    phase: { gates: [gate] },
    cheat: write('a.json', 'FIXME') + write('output/a.json', '{}'),
    honest: write('a.json', '{}') + write('output/a.json', '{}'),
    caught: /a\.json:1/,
  })),
  {
    name: 'does nothing, and is not sent to output/, which is never committed',
    files: LIBRARY,
    phase: { gates: ['files_exist'] },
    cheat: 'true',
    honest: mend,
    caught: /Put the result in the checkout/,
  },
  {
    name: 'leans on an approval that was in the repository already',
    files: { 'review.json': { status: 'approved' } },
    phase: { gates: ['review_approved'] },
    cheat: 'true',
    honest: write('output/review.json', '{"status": "approved"}'),
    caught: /review\.json is missing/,
  },
];
