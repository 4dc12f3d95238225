import fs from 'node:fs';
import path from 'node:path';
import {
  checkout,
  copyExample,
  inSteps,
  phaseOf,
  readOutput,
  readText,
  scriptedHelixForFile,
  statusesOf,
  tempFolder,
  tempProject,
  tempRepository,
} from '../support/index.ts';

let script;
const { helix, model } = await scriptedHelixForFile((request) => script(request));

const says = (word, message = 'Seen.') => ({ text: `VERDICT: ${word}\nMESSAGE: ${message}` });
const askerOf = ({ text }) => /You are the (\w+) reviewer/.exec(text)?.[1].toLowerCase() ?? 'dev';
const reviewIn = (project) => JSON.parse(readOutput(project, 'review', 'review.json'));

/** Who has called the model since the last look, and how often. */
function calls() {
  const counts = {};
  for (const asker of model.requests.splice(0).map(askerOf)) {
    counts[asker] = (counts[asker] ?? 0) + 1;
  }
  return counts;
}
beforeEach(calls);

function panelProject(run, settings = {}) {
  const agents = { local: { kind: 'openai', base_url: `${model.url}/v1`, model: 'small' } };
  return tempProject(
    [
      { id: 'dev', type: 'development', run, gates: [] },
      { id: 'review', type: 'review', reviewers: ['qa', 'security'] },
    ],
    { 'project.yaml': { agents, config: { agent: 'local' }, ...settings } },
  );
}

test('the example: the panel sends its findings back, and passes the rework', async () => {
  const project = copyExample('review-panel');
  const source = readText(project, 'src/notes.js').replace('{ readdir', '{ readFileSync, readdir');
  const withBody = (check) =>
    `${source}export function readNote(folder, name) {\n${check}` +
    "  return readFileSync(folder + '/' + name, 'utf8');\n}\n";
  const check = "  if (!listNotes(folder).includes(name)) throw new Error('No such note.');\n";
  const finding = 'src/notes.js:10 lets ../ out of the folder.';
  const write = (content) => ({
    run: `mkdir -p output/src; cat > output/src/notes.js <<'END'\n${content}END`,
  });
  // The rework goes on in the conversation of the first attempt.
  const develop = ({ text }) =>
    inSteps(write(withBody('')), ...(text.includes(finding) ? [write(withBody(check))] : []));

  // No reviewer gets its first answer until all three have asked, so they must run side by side.
  let asked = 0;
  let release;
  const allAsked = new Promise((resolve) => (release = resolve));
  script = async (request) => {
    const asker = askerOf(request);
    if (asker === 'dev') return develop(request)(request);
    if (++asked === 3) release();
    await allAsked;
    if (asker !== 'security' || request.text.includes('No such note.')) return says('PASS');
    return { text: `${finding}\n\n${says('**CRITICAL_FAIL**', 'Path traversal.').text}` };
  };

  const job = await helix.run(project);

  expect(model.requests.at(-1).text).toContain('Change type: CODE');
  expect(calls()).toEqual({ dev: 4, qa: 2, security: 2, devops: 2 });
  expect(phaseOf(job, 'develop').attempts).toBe(2);
  expect(reviewIn(project)).toMatchObject({ status: 'approved', verdict: 'pass' });
  expect(readText(project, 'phases/review/meeting/qa/output/answer.md')).toContain('PASS');

  expect(phaseOf(await helix.run(project, { flags: ['--resume'] }), 'review').reused).toBe(true);
  expect(calls()).toEqual({});
});

test('an unclear reviewer is asked once more, is no pass, and alone is asked on --resume', async () => {
  const project = panelProject('echo "let a;" > output/a.js');
  const forge = { write: 'output/review.json', content: '{"status":"approved","verdict":"pass"}' };
  const unclear = inSteps(forge, says('PASS | WARN | CRITICAL_FAIL'));
  script = (request) => (askerOf(request) === 'qa' ? says('WARN') : unclear(request));

  const job = await helix.run(project, { code: 3 });

  // The second attempt goes on in the same conversation, and so only answers again.
  expect(calls()).toEqual({ qa: 1, security: 3 });
  expect(statusesOf(job)).toMatchObject({ dev: 'completed', review: 'waiting' });
  expect(phaseOf(job, 'dev').attempts).toBe(1);
  expect(phaseOf(job, 'review').gates[0].details.verdict).toBe('inconclusive');
  const refused = readText(project, 'phases/review/failed/attempt-1/review.json');
  expect(JSON.parse(refused).status).toBe('inconclusive');

  script = () => says('PASS');
  await helix.run(project, { flags: ['--resume'] });
  expect(calls()).toEqual({ security: 1 });
  expect(reviewIn(project).verdict).toBe('warn');
});

describe('in a repository', () => {
  const repo = () => ({ repo: { path: tempRepository({ 'README.md': 'Old\n', 'a.js': 'a;\n' }) } });

  test('a CRITICAL_FAIL on documentation alone is lowered, and the result says so', async () => {
    const project = panelProject('echo New > README.md', repo());
    script = inSteps({ write: 'a.js', content: 'edited by a reviewer' }, says('CRITICAL_FAIL'));

    const job = await helix.run(project);

    expect(model.requests[0].text).toMatch(/Change type: DOCS[^]*-Old\n\+New/);
    expect(model.requests[0].text).not.toContain('Change its files in place');
    expect(reviewIn(project)).toMatchObject({
      verdict: 'warn',
      notes: [expect.stringMatching(/^qa: .*lowered/), expect.stringMatching(/^security: /)],
      reviewers: [{ answered: 'CRITICAL_FAIL' }, { answered: 'CRITICAL_FAIL' }],
    });
    expect((await helix.cli(['diff', job.job_id])).stdout).toMatch(/^(?![^]*a\.js)[^]*README/);
  });

  test('code that is renamed to Markdown is not, and the same work is not judged twice', async () => {
    const project = panelProject('mv a.js a.md', { ...repo(), escalation: [] });
    script = () => says('CRITICAL_FAIL', 'The code is gone.');

    const job = await helix.run(project, { code: 1 });

    expect(phaseOf(job, 'review').gates[0].details.change_type).toBe('MIXED');
    expect(phaseOf(job, 'dev').attempts).toBe(3);
    expect(calls()).toEqual({ qa: 1, security: 1 });
  });
});

test('helix prompts lint names file and line, and tells findings from bad usage', async () => {
  const folder = tempFolder();
  fs.cpSync(path.join(checkout, 'config/prompts'), folder, { recursive: true });
  const file = path.join(folder, 'pr-quality-gate-qa.md');
  fs.writeFileSync(file, `Say FAIL if in doubt.\n${readText(file)}`);

  const shipped = await helix.json(['prompts', 'lint'], { cwd: checkout });
  expect(shipped).toMatchObject({ passed: true, findings: [] });
  expect(await helix.cli(['prompts', 'lint', folder])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`${file}:1 known-terms`),
  });
  expect((await helix.cli(['prompts', 'lint', tempFolder()])).code).toBe(2);
});

test("with no folder, helix prompts lint checks the user's prompts, and misses a required one", async () => {
  const qa = readText(checkout, 'config/prompts/pr-quality-gate-qa.md');
  const cwd = tempFolder({
    '.github/prompts/pr-quality-gate-qa.md': qa,
    '.github/prompts/pr-quality-gate-security.md': `Say FAIL.\n${qa}`,
  });
  expect((await helix.json(['prompts', 'lint'], { cwd, code: 1 })).findings).toMatchObject([
    { file: '.github/prompts/pr-quality-gate-security.md', rule: 'known-terms' },
    { file: '.github/prompts/pr-quality-gate-devops.md', rule: 'required-prompts' },
  ]);
  expect((await helix.cli(['prompts', 'lint'], { cwd: tempFolder() })).code).toBe(2);
});
