import { randomFrom, seeds } from '../../../../../tests/support/random.ts';
import { formatProblem } from '../../documents/problem.ts';
import { changeTypeOf, classifier, readCategories } from './categories.ts';
import { shippedFile } from './config-file.ts';
import { lintPrompts } from './lint-prompts.ts';
import { readPromptRules } from './prompt-rules.ts';

const NAMES = ['qa', 'security', 'devops'];
const categories = readCategories(null, []);
const rules = readPromptRules(null, []);
const shipped = (name) => shippedFile(`config/prompts/pr-quality-gate-${name}.md`).text;

/** The findings on the three shipped prompts, after `damage` to one of them. */
function lint(victim, damage, ruleSet = rules) {
  const prompts = NAMES.map((name) => ({
    file: name,
    text: name === victim ? damage(shipped(name)) : shipped(name),
    categories,
  }));
  return lintPrompts(prompts, ruleSet);
}

/** Rule, what is replaced, by what, and the text of the line that must be reported. */
const DAMAGES = [
  ['required-sections', '## Expected Patterns', '## Notes', '# '],
  ['required-sections', '## Expected Patterns', '<!-- ## Expected Patterns -->', '# '],
  ['required-sections', '## PR Type Detection', '```\n## PR Type Detection\n```', '# '],
  ['required-sections', /These are normal[^#]*/, '', '## Expected Patterns'],
  ['output-format', 'VERDICT: PASS | WARN |', 'VERDICT: PASS |', '# '],
  ['output-format', 'MESSAGE:', 'REASON:', '# '],
  ['file-categories', '`docs/guide.md`', '`skills/a/SKILL.md`', '| DOCS'],
  ['file-categories', /\| WORKFLOW.*\n/, '', '## PR Type Detection'],
  ['file-categories', '| DOCS', '| TESTS | Tests | |\n| DOCS', '| TESTS'],
  ['single-type', /If all changed.*?type\. /, '', '## PR Type Detection'],
  ['mixed-type', 'it is MIXED', 'it is CODE', '## PR Type Detection'],
  ['docs-exemption', 'is never CRITICAL_FAIL', 'can be CRITICAL_FAIL', '## Verdict Thresholds'],
  ['no-docs-trigger', '- CONFIG:', '- DOCS: a typo.\n- CONFIG:', '- DOCS:'],
  ['expected-patterns', 'Do not flag', 'Flag', '## Expected Patterns'],
  ['expected-patterns', /(flag them:)[^#]*/, '$1\n\n', '## Expected Patterns'],
  ['typed-triggers', '- WORKFLOW:', '- Anything:', '### CRITICAL_FAIL'],
  ['known-terms', 'faults as WARN', 'faults as WARNING', 'A DOCS-only'],
  ['known-terms', '### CRITICAL_FAIL', '### CRITICAL-FAIL', '### CRITICAL-FAIL'],
  ['same-terms', '### PASS', '### NIT\n\nSmall things.\n\n### PASS', '### NIT'],
];

test('the shipped prompts pass, and every shipped rule has a damage below', () => {
  expect(lint(null, null)).toEqual([]);
  expect(new Set(DAMAGES.map(([rule]) => rule))).toEqual(new Set(rules.rules.map(({ id }) => id)));
});

test.each(DAMAGES)('%s fires when %s becomes %j', (rule, from, to, lineStart) => {
  for (const name of NAMES) {
    const damaged = shipped(name).replace(from, to);
    const found = lint(name, () => damaged).find((it) => it.rule === rule && it.file === name);
    expect(damaged.split('\n')[found?.line - 1]?.slice(0, lineStart.length)).toBe(lineStart);
  }
});

test.each(seeds(20))('rewrapping prose and numbering headings finds nothing (seed %d)', (seed) => {
  const random = randomFrom(seed);
  const rewrap = (line) =>
    /^[A-Z][a-z ]/.test(line) ? line.replace(/ /g, () => random.pick([' ', ' ', '\n'])) : line;
  const edit = (text) =>
    text.replace(/^## /gm, () => random.pick(['## ', '## 2. '])).replace(/.+/g, rewrap);
  expect(lint(random.pick(NAMES), edit)).toEqual([]);
});

describe("a team's rules", () => {
  function read(text) {
    const problems = [];
    const own = readPromptRules({ file: 'rules.yaml', text }, problems);
    return { own, problems: problems.map(formatProblem) };
  }

  test('add to the shipped ones, and turn them off', () => {
    const { own } = read(
      'rules:\n  mixed-type: off\n  tone: {forbid: (?i)obviously, message: No.}',
    );
    const findings = lint('qa', (text) => `Obviously.\n${text.replace('is MIXED', 'is so')}`, own);
    expect(findings).toEqual([
      { file: 'qa', line: 1, rule: 'tone', message: 'It says "Obviously". No.' },
    ]);
  });

  test('are refused, by line, if they are broken or could never fire', () => {
    const { problems } = read('rules:\n  a: {message: A.}\n  b: {require: "(", message: B.}');
    expect(problems).toEqual([
      expect.stringMatching(/^rules.yaml:2.*checks nothing/),
      expect.stringMatching(/^rules.yaml:3.*regular expression/),
    ]);
  });
});

describe('the classifier', () => {
  test.each(
    Object.entries({
      CODE: ['a.py', 'docs/conf.py', 'prompts/load.py', 'CMakeLists.txt', 'readme.sh', 'src/src'],
      WORKFLOW: ['.github/workflows/ci.yml', 'Jenkinsfile'],
      CONFIG: ['a/package.json', 'requirements-dev.txt', 'Dockerfile', '.npmrc', '.gitignore'],
      PROMPT: ['CLAUDE.md', 'a/claude.MD', '.claude/commands/x.md', 'docs/skills/a/notes.md'],
      DOCS: ['README.md', 'docs/a/b.rst', 'LICENSE', 'docs/a.png'],
    }),
  )('knows %s', (category, paths) => {
    expect(paths.filter((path) => classifier(categories)(path) !== category)).toEqual([]);
  });

  test("takes a project's patterns first, but none of them makes a prompt DOCS", () => {
    const text = 'categories: {CODE: [spec/*.md], DOCS: ["**/*.{md,txt}"]}';
    const classify = classifier(readCategories({ file: 'own', text }, []));
    expect(['spec/a.md', 'a.txt', 'SKILL.md'].map(classify)).toEqual(['CODE', 'DOCS', 'PROMPT']);
  });

  test('calls a change DOCS only if it has files, and all of them are', () => {
    const changes = [['DOCS', 'DOCS'], ['DOCS', 'PROMPT'], []];
    expect(changes.map(changeTypeOf)).toEqual(['DOCS', 'MIXED', 'MIXED']);
  });
});

/** Other ways to say the same, as teams' own prompts have them. */
test.each([
  [
    /## Expected Patterns[^#]*/,
    '## Expected Patterns (never flag these)\n\n| What | Why |\n|---|---|\n| Lockfiles | Generated |\n\n',
  ],
  [/A DOCS-only[^]*?\n\n/, '#### In DOCS-only changes\n\nCRITICAL_FAIL does not apply.\n\n'],
  [/\| WORKFLOW.*\n/, '| WORKFLOW | `*.yaml`, `*.yml` in `.github/workflows/` |\n'],
  [
    /## Output Format[^]*/,
    '## At the end\n\nVERDICT: [PASS|WARN|CRITICAL_FAIL|UNSURE]\nMESSAGE: Why.\n',
  ],
])('finds nothing wrong if %s is reworded', (old, reworded) => {
  expect(shipped('qa')).toMatch(old);
  expect(lint('qa', (text) => text.replace(old, reworded))).toEqual([]);
});

test('a missing section is one finding, however many rules look into it or below it', () => {
  const findings = lint('qa', (text) => text.replace('## Verdict Thresholds', '## Notes'));
  expect(findings).toMatchObject([{ file: 'qa', rule: 'required-sections' }]);
});

test('a pattern in the wrong folder is still a finding, and no finding shows a regular expression', () => {
  const moved = lint('qa', (text) =>
    text.replace(/\| WORKFLOW.*\n/, '| WORKFLOW | `*.yml` in `etc/` |\n'),
  );
  expect(moved).toMatchObject([{ message: expect.stringMatching(/^etc\/\*.yml is CONFIG/) }]);
  const findings = DAMAGES.flatMap(([, old, damage]) =>
    lint('qa', (text) => text.replace(old, damage)),
  );
  expect(findings.filter(({ message }) => /\\|\(\?i\)|\^/.test(message))).toEqual([]);
});
