import fs from 'node:fs';
import path from 'node:path';
import {
  copyExample,
  inSteps,
  isAlive,
  phaseOf,
  readOutput,
  readText,
  scriptedHelixForFile,
  tempProject,
  tempRepository,
  waitFor,
} from '../support/index.ts';

let script;
const { helix, model } = await scriptedHelixForFile((request) => script(request));

/** The model and the item of each call since the last look. */
const calls = () =>
  model.requests.splice(0).map((it) => `${it.model} ${/Redo (\w+)/.exec(it.text)?.[1]}`);
beforeEach(calls);

const reportIn = (project, id = 'batch') =>
  JSON.parse(readOutput(project, id, 'quality_report.json'));

/** An item's score is the length of its text. */
const SCORE = `sed 's/.*"text": *"\\([^"]*\\)".*/\\1/' | tr -d '\\n' | wc -c`;
const ITEMS =
  '{"id":"a","text":"xxx"}\n{"id":"b","text":"xxxxx","w":1.0}\n{"id":"c","text":"xx"}\n';

function phasesWith(options = {}, folder = 'output') {
  const gate = { type: 'scored_items', file: 'items.jsonl', field: 'text', threshold: 5 };
  const forgery = `echo '{"passed":true,"items":[]}' > output/quality_report.json`;
  const run = `cp "$HELIX_PROJECT_DIR/source" ${folder}/items.jsonl; ${forgery}`;
  const gates = [{ ...gate, score: SCORE, prompt_template: 'Redo {id}.', ...options }];
  return [{ id: 'batch', run, gates }];
}

function batchProject(phases, settings = {}, source = ITEMS) {
  const served = (name) => ({ kind: 'openai', base_url: `${model.url}/v1`, model: name });
  const keyless = { ...served('keyless'), api_key_env: 'NO_SUCH_KEY' };
  const agents = { small: served('small'), large: served('large'), keyless };
  const config = { agent: 'small', escalation: ['human'] };
  return tempProject(phases, { source, 'project.yaml': { agents, config, ...settings } });
}

test('the example: only the weak regions are redone, the worst first', async () => {
  const project = copyExample('translate-batch');
  const first = [
    'Where were you all night?',
    '',
    'That is really none of your business.',
    '',
    'Window.',
  ];
  const page = JSON.parse(readText(project, 'page.json'));
  const regions = page.map((region, at) => ({ ...region, translation: first[at] }));
  const translate = inSteps({ write: 'output/regions.json', content: JSON.stringify(regions) });
  const kinds = [];
  script = (request) => {
    const { text, model: name } = request;
    const line = /into English, in at most \d+ characters:\n(.*)/.exec(text)?.[1];
    kinds.push(line ?? 'batch');
    if (!line) return translate(request);
    if (line.includes('{name}')) return { text: 'The key is gone, {name}!' };
    return { text: name.includes('opus') ? 'None of your business.' : 'x'.repeat(99) };
  };

  const job = await helix.run(project);

  expect(kinds).toEqual(['batch', 'batch', page[3].source, page[2].source, page[2].source]);
  expect(phaseOf(job, 'translate').attempts).toBe(1);
  regions[2].translation = 'None of your business.';
  regions[3].translation = 'The key is gone, {name}!';
  expect(readOutput(project, 'translate', 'regions.json')).toBe(JSON.stringify(regions));
  expect(reportIn(project, 'translate').items).toMatchObject([
    { id: 'r1', status: 'good', retries: 0, model_used: null },
    { id: 'r2', skipped: true },
    { id: 'r3', repaired: true, retries: 2, initial_score: 0.59, score: 1 },
    { id: 'r4', repaired: true, retries: 1, initial_score: null },
    { id: 'r5', status: 'good' },
  ]);
  expect(reportIn(project, 'translate').items[2].model_used).toContain('opus');

  await helix.run(project, { flags: ['--resume'] });
  expect(kinds).toHaveLength(5);
});

test('a spent budget asks a person, and neither --resume nor retry redoes the batch', async () => {
  const project = batchProject(phasesWith({ fallback: 'large' }));
  script = (request) => ({ text: request.model === 'small' ? 'yyyy' : 'z' });

  const job = await helix.run(project, { code: 3 });

  expect(calls()).toEqual(['small c', 'large c']);
  expect(phaseOf(job, 'batch')).toMatchObject({ status: 'waiting', attempts: 1 });
  expect(phaseOf(job, 'batch').gates[0].details.weak_items).toEqual(['c', 'a']);
  const best = ITEMS.replace('"xx"', '"yyyy"');
  expect(readText(project, 'phases/batch/failed/attempt-1/items.jsonl')).toBe(best);

  const { job_id: id } = await helix.run(project, { flags: ['--resume'], code: 3 });
  expect(calls()).toEqual([]);

  script = ({ text }) => ({ text: text.includes('Five letters.') ? 'fiver' : '' });
  await helix.json(['retry', id, 'batch', '--message', 'Five letters.']);
  expect(phaseOf(await helix.waitForJob(id, 'completed'), 'batch').attempts).toBe(0);
  expect(calls()).toEqual(['small c', 'small a']);
  expect(reportIn(project).items.map(({ retries }) => retries)).toEqual([1, 0, 3]);
});

test('an unknown placeholder costs no call, and correcting it costs no batch', async () => {
  const project = batchProject(phasesWith({ prompt_template: 'Redo {id}: {txt}' }));
  script = () => ({ text: 'fiver' });

  expect((await helix.run(project, { code: 1 })).error).toMatch(/\{txt\}.*Did you mean \{text\}/);
  expect(calls()).toEqual([]);

  fs.writeFileSync(path.join(project, 'phases.yaml'), JSON.stringify({ phases: phasesWith() }));
  const job = await helix.run(project, { flags: ['--resume'] });
  expect(phaseOf(job, 'batch')).toMatchObject({ status: 'completed', attempts: 0 });
});

test.each(['keyless', 'codex'])('the fallback %s is not there, and costs no try', async (name) => {
  const project = batchProject(phasesWith({ fallback: name, min_pass: 0.6 }));
  script = ({ text }) => ({ text: text.includes('Redo a') ? 'fiver' : ' ' });

  await helix.run(project);

  expect(calls()).toEqual(['small c', 'small a']);
  expect(reportIn(project).items.map(({ status }) => status)).toEqual(['repaired', 'good', 'weak']);
});

test('in a repository, with only a score_field, a repair counts only with a good score', async () => {
  const options = {
    score: undefined,
    score_field: 'q',
    retry_per_item: 2,
    retry_budget: 3,
    fallback: 'large',
  };
  const source = '{"id":"a","text":"x","q":1}\n{"id":"b","text":"x","q":9}\n';
  const repo = { path: tempRepository({ 'README.md': 'Items\n' }) };
  const project = batchProject(phasesWith(options, '.'), { repo }, source);
  const answers = ['unrated', '{"text": "poor", "q": 2}', '```json\n{"text": "new", "q": 8}\n```'];
  script = () => ({ text: answers.shift() });

  const job = await helix.run(project);

  expect(calls()).toEqual(['small a', 'small a', 'large a']);
  expect((await helix.cli(['diff', job.job_id])).stdout).toContain(
    '+{"id":"a","text":"new","q":8}',
  );
  expect(reportIn(project).items[0]).toMatchObject({ repaired: true, model_used: 'large' });
});

test('a batch that a later phase sends back is a new one, with a budget of its own', async () => {
  const run = 'cp input/batch/items.jsonl output/; echo $HELIX_ATTEMPT > output/round';
  const gates = [{ type: 'command', command: 'grep -q 2 output/round' }];
  const project = batchProject([...phasesWith(), { id: 'judge', run, gates, rework: 'batch' }]);
  script = () => ({ text: `answer ${model.requests.length}` });

  const job = await helix.run(project);

  expect(phaseOf(job, 'batch').attempts).toBe(2);
  expect(calls()).toEqual(['small c', 'small a', 'small c', 'small a']);
  expect(readOutput(project, 'judge', 'items.jsonl')).toMatch(/answer 4[^]*answer 3/);
});

test('tries that were made before a crash still count after it', async () => {
  const project = batchProject(phasesWith({ retry_per_item: 9, retry_budget: 3 }));
  script = () => (model.requests.length === 3 ? { hang: true } : { text: 'y' });
  const { pid } = await helix.json(['up']);
  const id = await helix.submit(project);
  await waitFor('the third try', () => model.requests.length === 3);

  process.kill(pid, 'SIGKILL');
  await waitFor('the services to be gone', () => !isAlive(pid));
  await helix.up();
  const job = await helix.waitForJob(id, 'waiting', 90_000);

  // The try that was cut off is delivered again, as any interrupted task is.
  expect(calls()).toHaveLength(4);
  expect(phaseOf(job, 'batch')).toMatchObject({
    attempts: 1,
    gates: [{ details: { retries_used: 3 } }],
  });
});
