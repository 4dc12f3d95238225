// Each shipped project, run by name in a repository. The agent is a script that stands in for a model.
import path from 'node:path';
import {
  gitIn,
  helixForFile,
  phaseOf,
  readLines,
  readText,
  statusesOf,
  tempFolder,
  tempRepository,
  writeFiles,
} from '../support/index.ts';

const helix = await helixForFile();

const testOf = (module, assertion) => `import assert from 'node:assert';
import test from 'node:test';
import * as it from '../${module}';
test(${JSON.stringify(assertion)}, () => assert(${assertion}));
`;

const PACKAGE = { type: 'module', scripts: { test: 'node --test' } };

const agentFolder = tempFolder();
const agents = { script: { kind: 'command', command: `sh ${agentFolder}/agent.sh` } };
writeFiles(path.join(helix.env.HELIX_HOME, 'config'), { 'agents.yaml': { agents } });

/** `script` finds its prompt in $PROMPT, and `files` below $FILES. */
function runWith(script, files, args, repo, code = 0) {
  writeFiles(agentFolder, {
    ...files,
    'agent.sh': `PROMPT=$(cat); FILES=$(dirname "$0")\n${script}`,
  });
  return helix.json(['run', ...args, '--agent', 'script'], { cwd: path.join(repo, 'src'), code });
}

test('fix-bug needs a request, and refuses a fix until a test proves it', async () => {
  const repo = tempRepository({
    'package.json': PACKAGE,
    'src/add.js': 'export const add = (a, b) => a * b;\n',
    'test/add.test.js': testOf('src/add.js', 'it.add(2, 2) === 4'),
  });
  const refusal = await helix.cli(['run', 'fix-bug', '--agent', 'script'], { cwd: repo });
  expect(refusal).toMatchObject({ code: 2, stderr: expect.stringContaining('needs a request') });

  const script = `echo "$PROMPT" | grep -q 'add(1, 2) gives 2' || exit 1
    echo 'export const add = (a, b) => a + b;' > src/add.js
    test $HELIX_ATTEMPT = 1 || cp $FILES/bug.test.js test/`;
  const files = { 'bug.test.js': testOf('src/add.js', 'it.add(1, 2) === 3') };
  const job = await runWith(script, files, ['fix-bug', '--request', 'add(1, 2) gives 2'], repo);
  expect(job).toMatchObject({ title: 'add(1, 2) gives 2', proof: { status: 'proved' } });
  expect(phaseOf(job, 'fix').attempts).toBe(2);
  expect(gitIn(repo, 'status', '--porcelain')).toBe('');
});

test('review-branch shows a panel what the branch has changed, and nothing of the main branch', async () => {
  const repo = tempRepository({
    'src/a.js': 'old\n',
    '.helix.yaml': { config: { hidden: ['secret'] } },
  });
  const commit = (files) => {
    writeFiles(repo, files);
    gitIn(repo, 'add', '.');
    gitIn(repo, 'commit', '--message=More');
  };
  gitIn(repo, 'branch', 'feature');
  commit({ 'src/later.js': 'only-on-main\n' });
  const empty = await helix.cli(['run', 'review-branch', '--agent', 'script'], { cwd: repo });
  expect(empty).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Nothing has changed since "main"'),
  });
  gitIn(repo, 'switch', '--quiet', 'feature');
  commit({ 'src/a.js': 'eval(input)\n', secret: 'only-for-gates\n' });

  const script = `case "$PROMPT" in *only-on-main* | *only-for-gates*) exit 1 ;; esac
    case "$HELIX_PHASE_ID $PROMPT" in
      review/security*'+eval(input)'*) printf 'VERDICT: CRITICAL_FAIL\\nMESSAGE: It evaluates input.\\n' ;;
      *) printf 'VERDICT: PASS\\nMESSAGE: Fine.\\n' ;;
    esac`;
  const job = await runWith(script, {}, ['review-branch', '--param', 'base=main'], repo, 1);
  expect(job.error).toContain('It evaluates input.');
  expect(
    JSON.parse(readText(job.folder, 'phases/review/failed/attempt-1/review.json')),
  ).toMatchObject({
    files: [{ path: 'src/a.js', category: 'CODE' }],
    reviewers: [{ verdict: 'pass' }, { verdict: 'fail' }, { verdict: 'pass' }],
  });
});

test('review-branch prints the warnings of a panel that passes, and makes no branch', async () => {
  const repo = tempRepository({ 'src/a.js': 'old\n' });
  gitIn(repo, 'switch', '--quiet', '--create', 'feature');
  writeFiles(repo, { 'src/a.js': 'new\n' });
  gitIn(repo, 'commit', '--all', '--message=More');
  const job = await runWith(
    `printf 'VERDICT: WARN\\nMESSAGE: No test.\\n'`,
    {},
    ['review-branch'],
    repo,
  );
  expect(job).toMatchObject({ branch: null, proof: null });
  expect(gitIn(repo, 'branch', '--list', 'helix/*')).toBe('');
  expect((await helix.cli(['wait', job.job_id])).stdout).toMatch(
    /qa \(warn\): No test[^]*review\.json/,
  );
  expect((await helix.cli(['report', job.job_id])).stdout).toContain('No test.');
});

test('raise-coverage keeps the tests that raise a measured figure, and leaves out the others', async () => {
  const source =
    'export const sign = (n) => {\n  if (n < 0) {\n    return -1;\n  }\n  return 1;\n};\n';
  const repo = tempRepository({
    'package.json': PACKAGE,
    '.helix.yaml': { config: { max_retries: 0 } },
    'src/a.js': source,
    'src/b.js': source,
    'src/c.js': source,
    'src/done.js': 'export const one = 1;\n',
    'test/done.test.js': testOf('src/done.js', 'it.one === 1'),
  });
  const files = {
    'coverage.sh': `node --test --experimental-test-coverage --test-reporter=lcov |
      awk -F: -v file="$1" '$1 == "SF" { on = $2 == file } on && $1 == "LH" { hit = $2 } on && $1 == "LF" { all = $2 }
        END { print all ? 100 * hit / all : 0 }'`,
    'sources.txt': 'src/done.js\r\nsrc/a.js\r\nsrc/b.js\r\nsrc/c.js\r\n',
    'a.test.js': testOf('src/a.js', 'it.sign(-2) === -1'),
    'b.test.js': testOf('src/done.js', 'it.one > 0'),
    'c.test.js': testOf('src/c.js', 'it.sign(2) === 1'),
  };
  const script = `if test -z "$HELIX_ITEM"; then cp $FILES/coverage.sh $FILES/sources.txt output/
    else cp $FILES/$(basename $HELIX_ITEM .js).test.js test/; fi
    if test "$HELIX_ITEM" = src/c.js; then rm src/b.js; fi`;
  const job = await runWith(script, files, ['raise-coverage'], repo);
  expect(readLines(job.folder, 'phases/measure/output/files.txt')).toEqual([
    'src/a.js',
    'src/b.js',
    'src/c.js',
  ]);
  expect(gitIn(repo, 'diff', '--name-only', 'main', job.branch)).toBe('test/a.test.js');
  expect(job.phases.at(-2).error).toContain('src/b.js was 0%, and is now 0%');
  expect(job.phases.at(-1).error).toContain('src/b.js was removed');
});

test('update-dependencies commits each update that passes, on top of the one before it', async () => {
  const library = (name, version, value) => ({
    [`vendor/${name}-${version}/package.json`]: { name, version: `${version}.0.0`, type: 'module' },
    [`vendor/${name}-${version}/index.js`]: `export default ${value};\n`,
  });
  const names = ['a', 'b', 'c'];
  const repo = tempRepository({
    'package.json': {
      ...PACKAGE,
      dependencies: Object.fromEntries(names.map((it) => [it, `file:vendor/${it}-1`])),
    },
    '.gitignore': 'node_modules\npackage-lock.json\n',
    '.helix.yaml': {
      config: { max_retries: 0 },
      setup: { run: 'npm install --offline --no-audit' },
    },
    ...Object.assign(
      {},
      ...names.flatMap((it) => [library(it, 1, 1), library(it, 2, it === 'b' ? 0 : 1)]),
    ),
    'src/sum.js': `${names.map((it) => `import ${it} from '${it}';`).join('\n')}\nexport const sum = a + b + c;\n`,
    'test/sum.test.js': testOf('src/sum.js', 'it.sum === 3'),
  });
  const files = { 'outdated.json': [...names, 'd'].map((name) => ({ name, from: '1', to: '2' })) };
  const script = `if test -z "$HELIX_ITEM"; then echo "$PROMPT" | grep -q 'versions too: true' && cp $FILES/outdated.json output/
    else name=$(echo "$PROMPT" | sed -n 's/^Update the dependency \\(.\\) from 1 to 2.*/\\1/p')
      if test $name = d; then echo '// Updated.' >> src/sum.js; fi
      sed "s/$name-1/$name-2/" package.json > next && mv next package.json; fi`;
  const job = await runWith(script, files, ['update-dependencies', '--param', 'major=yes'], repo);
  expect(Object.values(statusesOf(job)).slice(2)).toEqual([
    'completed',
    'failed',
    'completed',
    'failed',
  ]);
  expect(gitIn(repo, 'log', '--format=%s', job.branch)).toBe('Update: c\nUpdate: a\nStart');
  expect(gitIn(repo, 'show', `${job.branch}:package.json`).match(/\w-\d/g)).toEqual([
    'a-2',
    'b-1',
    'c-2',
  ]);
});
