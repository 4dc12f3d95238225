import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  createHelix,
  helixForFile,
  mustRun,
  phaseOf,
  tempFolder,
  tempProject,
  writeFiles,
  type Helix,
} from '../support/index.ts';
import { aliasBomb, filled, MIB, nestedProjects, ONE, phasesAsJson } from '../support/oversized.ts';
import { SMALL_HEAP, withExtra, withSparseFile, yaml } from '../support/oversized.ts';

const helix = await helixForFile(SMALL_HEAP);

const remedy = (limit: string) => new RegExp(`raise limits\\.${limit} in helix\\.yaml`, 'i');

async function post(to: Helix, init: Parameters<Helix['fetch']>[1]) {
  const response = await to.fetch('/helix/execute', { method: 'POST', ...init });
  return [response.status, ((await response.json()) as any).detail];
}

const upload = (to: Helix, body: Buffer) =>
  post(to, { body, headers: { 'content-type': 'application/gzip' } });

async function archiveOf(folder: string) {
  const file = path.join(tempFolder(), 'project.tgz');
  await mustRun(['tar', '-czf', file, '-C', folder, '.']);
  return fs.readFileSync(file);
}

async function limitedTo(limits: object) {
  const other = await createHelix(SMALL_HEAP);
  writeFiles(other.env.HELIX_HOME, { 'helix.yaml': { limits } });
  return other;
}

describe('with the default limits', () => {
  const cheap = [
    ['a file of over 8 MiB', 'document_bytes', () => withExtra(` ${'a'.repeat(8 * MIB)}`)],
    ['65 levels', 'document_depth', () => withExtra(` ${'['.repeat(64)}${']'.repeat(64)}`)],
    ['aliases', 'document_aliases', () => aliasBomb(5)],
    ['9 sub-projects', 'sub_project_depth', () => nestedProjects(9)],
    ['over 2 GiB of files', 'tree_bytes', () => withSparseFile(2048 * MIB + 1)],
  ] as const;
  let raised: Helix;

  beforeAll(async () => {
    raised = await limitedTo({
      document_bytes: '9MiB',
      document_depth: 65,
      document_aliases: 100_000,
      sub_project_depth: 9,
      tree_bytes: '3GiB',
    });
  });

  test.each(cheap)('%s: refused until %s is raised', async (_what, limit, make) => {
    const project = make();
    const { code, stdout, stderr } = await helix.cli(['validate', project]);
    expect([code, stdout + stderr]).toEqual([2, expect.stringMatching(remedy(limit))]);
    const answer = await post(helix, { json: { project_path: project } });
    expect(answer).toEqual([422, expect.stringMatching(remedy(limit))]);
    expect(await raised.cli(['validate', project])).toMatchObject({ code: 0 });
  });

  test.each([
    ['8 MiB of brackets', remedy('document_depth'), () => yaml(filled('['))],
    ['1 MiB of errors', /not valid YAML/, () => yaml(']'.repeat(MIB))],
    [
      '8 MiB of tiny items',
      /as JSON.*raise limits\.document_bytes/,
      () => withExtra(` [${filled('a,')}]`),
    ],
    ['a billion laughs', remedy('document_aliases'), () => aliasBomb(30)],
    ['50,001 phases', remedy('phases'), () => yaml(phasesAsJson(50_001))],
  ])('%s: refused by the API', async (_what, message, make) => {
    const answer = await post(helix, { json: { project_path: make() } });
    expect(answer).toEqual([422, expect.stringMatching(message)]);
  });

  test('a project that is large enough to be read on a thread runs like any other', async () => {
    const phase = {
      id: 'a',
      run: 'cp "$HELIX_PROJECT_DIR/note" output/',
      description: 'a'.repeat(MIB),
    };
    const project = tempProject([phase], { note: 'kept' });
    await helix.run(project);
    expect(fs.readFileSync(`${project}/phases/a/output/note`, 'utf8')).toBe('kept');
  });

  test('so does a plan, with the files that it names', async () => {
    const run = 'cp input/note output/';
    const generated = [{ id: 'b', run, input: ['note'], description: 'a'.repeat(MIB) }];
    const planner = 'cp "$HELIX_PROJECT_DIR/plan.json" output/plan.yaml';
    const project = tempProject([{ id: 'a', type: 'planning', run: planner }], {
      'plan.json': { decomposed_phases: generated },
      note: 'kept',
    });
    const { folder } = phaseOf(await helix.run(project), 'a/b');
    expect(fs.readFileSync(`${project}/${folder}/output/note`, 'utf8')).toBe('kept');
  });

  test('50,000 phases in nearly 8 MiB are valid as JSON, and too much as YAML', async () => {
    const phases = Array.from({ length: 50_000 }, (_, n) => ({
      id: `p${n}`,
      run: `echo ${'x'.repeat(70)}`,
      timeout: 60,
      max_retries: 1,
      depends_on: n > 0 ? [`p${n - 1}`] : [],
    }));
    const asJson = await helix.cli(['validate', yaml(JSON.stringify(phases))]);
    expect(asJson.stdout).toContain('is valid: 50,000 phases.');
    const lines = phases.map((phase) => `- ${JSON.stringify(phase)}\n`);
    const { stdout, stderr } = await helix.cli(['validate', yaml(lines.join(''))]);
    expect(stdout + stderr).toMatch(/Write it as JSON.*raise limits\.document_bytes/);
  });

  test('the YAML that takes the most memory is read up to the limit', async () => {
    const project = withExtra(` [${'a,'.repeat(330_000)}]`);
    expect(await helix.cli(['validate', project])).toMatchObject({ code: 0 });
  });

  test('a request of more than 8 MiB is refused, also if it is compressed', async () => {
    const text = JSON.stringify({ project_path: 'a'.repeat(8 * MIB) });
    const refused = [413, expect.stringMatching(remedy('request_bytes'))];
    expect(await post(helix, { body: text })).toEqual(refused);
    const headers = { 'content-encoding': 'gzip' };
    expect(await post(helix, { body: gzipSync(text), headers })).toEqual(refused);
  });

  test('so is one of millions of values, while text may hold any', async () => {
    const body = `{"project_path": "/nowhere", "redo": [${'1,'.repeat(3 * MIB)}1]}`;
    const refused = [413, expect.stringMatching(remedy('request_bytes'))];
    expect(await post(helix, { body })).toEqual(refused);
    const json = { project_path: '/nowhere', model: '",'.repeat(MIB) };
    expect(await post(helix, { json })).toEqual([404, expect.stringContaining('/nowhere')]);
  });

  test("an attempt's oversized output and plan are rejected", async () => {
    const grow = (file, bytes) => `dd if=/dev/null of=output/${file} bs=1 seek=${bytes}`;
    const project = tempProject(
      [
        { id: 'output', run: grow('big', 2048 * MIB + 1), max_retries: 0, depends_on: [] },
        {
          id: 'plan',
          type: 'planning',
          run: grow('plan.yaml', 8 * MIB + 1),
          max_retries: 0,
          depends_on: [],
        },
      ],
      { 'project.yaml': { config: { escalation: [] } } },
    );
    const job = await helix.run(project, { code: 1 });
    expect(phaseOf(job, 'output').error).toMatch(remedy('tree_bytes'));
    expect(phaseOf(job, 'plan').error).toMatch(remedy('document_bytes'));
  });

  test('a log keeps its head and tail within 64 MiB', async () => {
    const run = `echo head; head -c ${70 * MIB} /dev/zero | tr '\\0' x; echo; echo tail`;
    const { job_id: id } = await helix.run(tempProject([{ id: 'a', run }]));
    const log = await (await helix.fetch(`/helix/logs/${id}`)).text();
    expect(log.replace(/xx+/g, '…')).toMatch(
      /head\n…\n\[\d+ bytes cut here: .*limits\.log_bytes in helix\.yaml\]\n…\ntail\n/,
    );
    expect(log.length - 64 * MIB).toBeLessThan(1000);
  });
});

test('a project or a plan that there is no memory for is refused, and the services go on', async () => {
  const tiny = await createHelix({ NODE_OPTIONS: '--max-old-space-size=96' });
  const text = `phases: [{id: a, run: "true"}]\nx-extra: [${'a,'.repeat(300_000)}]`;
  const advice = /too little memory.*--max-old-space-size/;
  await tiny.up();
  try {
    const answer = await post(tiny, { json: { project_path: yaml(text) } });
    expect(answer).toEqual([413, expect.stringMatching(advice)]);

    const run = 'cp "$HELIX_PROJECT_DIR/text" output/plan.yaml';
    const project = tempProject([{ id: 'a', type: 'planning', run, max_retries: 0 }], {
      text,
      'project.yaml': { config: { escalation: [] } },
    });
    expect(phaseOf(await tiny.run(project, { code: 1 }), 'a').error).toMatch(advice);
  } finally {
    await tiny.down();
  }
});

describe('with limits that helix.yaml sets', () => {
  let limited: Helix;
  afterAll(() => limited.down());

  beforeAll(async () => {
    const limits = { phases: 4, tree_files: 5, tree_bytes: '1MiB', log_bytes: 1000 };
    limited = await limitedTo({ ...limits, request_bytes: '9MiB' });
    await limited.up();
  });

  const sixFiles = Object.fromEntries([...'abcdef'].map((name) => [name, name]));

  test('too many files, and an archive that unpacks to too much, leave nothing behind', async () => {
    const many = tempProject(ONE, sixFiles);
    const refused = (status, limit) => [status, expect.stringMatching(remedy(limit))];
    expect(await post(limited, { json: { project_path: many } })).toEqual(
      refused(422, 'tree_files'),
    );
    expect(await upload(limited, await archiveOf(many))).toEqual(refused(413, 'tree_files'));
    const large = await archiveOf(withSparseFile(2 * MIB));
    expect(await upload(limited, large)).toEqual(refused(413, 'tree_bytes'));
    // 4 GiB of zeros, in which a reader of tar finds no entry to count.
    const bomb = Buffer.concat(Array(4096).fill(gzipSync(Buffer.alloc(MIB))));
    expect(await upload(limited, bomb)).toEqual(refused(413, 'tree_bytes'));
    expect(fs.readdirSync(`${limited.env.HELIX_HOME}/uploads`)).toEqual([]);
  });

  test('what a job writes is held to them, and passes under higher ones', async () => {
    const generated = [...'abc'].map((id) => ({ id, run: 'true' }));
    const phases = [
      { id: 'files', run: 'cd output; touch a b c d e f; seq 1000' },
      { id: 'plan', type: 'planning', run: 'cp "$HELIX_PROJECT_DIR/plan.json" output/plan.yaml' },
    ].map((phase) => ({ ...phase, max_retries: 0, depends_on: [] }));
    const project = tempProject(phases, {
      'plan.json': { decomposed_phases: generated },
      'project.yaml': { config: { escalation: [] } },
    });
    const job = await limited.run(project, { code: 1 });
    expect(phaseOf(job, 'files').error).toMatch(remedy('tree_files'));
    expect(phaseOf(job, 'plan').error).toMatch(remedy('phases'));
    expect((await limited.cli(['logs', job.job_id])).stdout).toContain('bytes cut here');
    expect(await helix.run(project)).toMatchObject({ status: 'completed' });
  });

  test('plans that pass the limit only together fail the later planner', async () => {
    const run = 'cp "$HELIX_PROJECT_DIR/plan.json" output/plan.yaml';
    const planners = ['first', 'second'].map((id) => ({ id, type: 'planning', run }));
    const project = tempProject(planners, {
      'plan.json': { decomposed_phases: [...'ab'].map((id) => ({ id, run: 'true' })) },
    });
    const job = await limited.run(project, { code: 1 });
    expect(phaseOf(job, 'first').status).toBe('completed');
    expect(phaseOf(job, 'second').error).toMatch(/take the job past 4.*limits\.phases/);
  });

  test('a request of more than 8 MiB is read once request_bytes is raised', async () => {
    const body = `{"project_path": "/nowhere"${' '.repeat(8 * MIB)}}`;
    expect(await post(limited, { body })).toEqual([404, expect.stringContaining('/nowhere')]);
  });
});
