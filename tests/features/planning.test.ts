import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import {
  cleanEnvironment,
  commandAgent,
  helixForFile,
  mustRun,
  phaseOf,
  readLines,
  readOutput,
  readText,
  statusesOf,
  tempFolder,
  tempProject,
  waitFor,
} from '../support/index.ts';

const helix = await helixForFile();

const COPY_PLAN = 'cp "$HELIX_PROJECT_DIR/plan.json" "$HELIX_OUTPUT_DIR/plan.yaml"';
const planner = (more = {}) => ({ id: 'plan', type: 'planning', run: COPY_PLAN, ...more });
const planOf = (...phases: object[]) => ({ decomposed_phases: phases });
const reusedOf = (job: any) => job.phases.filter((it) => it.reused).map((it) => it.phase_id);

test("a bad plan's errors go back to the planner, and its phases face their type's gates", async () => {
  const script = `cat > output/prompt
    cp "$HELIX_PROJECT_DIR/plan-$HELIX_ATTEMPT.json" output/phases.yaml`;
  const project = tempProject([{ id: 'plan', type: 'planning', prompt: 'Plan it.' }], {
    ...commandAgent(script),
    'plan-1.json': { phases: [{ id: 'leak', run: 'true', secrets: ['DEPLOY_KEY'] }] },
    'plan-2.json': { phases: [{ id: 'lazy', type: 'development', run: 'true', gates: [] }] },
  });

  const job = await helix.run(project, { code: 1 });
  expect(phaseOf(job, 'plan').attempts).toBe(2);
  expect(phaseOf(job, 'plan/lazy').gates).toMatchObject([{ gate: 'files_exist', passed: false }]);
  expect(readOutput(project, 'plan', 'prompt')).toMatch(
    /phases.yaml:\d+:\d+ .* not granted this plan the secret "DEPLOY_KEY"/,
  );
});

test('a plan waits for approval, and outlasts a restart and --resume', async () => {
  const trace = tempFolder();
  const step = (id: string, then: string) => ({ id, run: `echo ${id} >> ${trace}/ran; ${then}` });
  const project = tempProject(
    [planner({ requires_approval: true }), step('end', 'cat input/second/* > output/seen')],
    {
      'plan.json': planOf(
        step('first', 'echo 1 > output/n'),
        step('second', `test -e ${trace}/fixed && cp input/first/n output/`),
      ),
    },
  );

  const { job_id: id, question } = await helix.run(project, { code: 3 });
  expect(question.message).toMatch(/- first: "echo first[^]*- second \(after first\)/);
  expect(fs.readdirSync(trace)).toEqual([]);
  await helix.json(['pause', id]);
  await helix.json(['approve', id, 'plan']);
  await helix.down();
  await helix.up();
  await helix.json(['resume', id]);
  const failed = await helix.waitForJob(id, 'failed');
  expect(statusesOf(failed)).toMatchObject({ 'plan/second': 'failed', end: 'skipped' });

  fs.writeFileSync(`${trace}/fixed`, '');
  const resumed = await helix.run(project, { flags: ['--resume'] });
  expect(reusedOf(resumed)).toEqual(['plan', 'plan/first']);
  expect(readLines(trace, 'ran')).toEqual(['first', 'second', 'second', 'end']);
  expect(readOutput(project, 'second', 'n')).toBe('1\n');
  expect(readOutput(project, 'end', 'seen')).toBe('1\n');
});

test('a plan whose phase failed can be mended by hand, and is checked again', async () => {
  const project = tempProject([planner()], { 'plan.json': planOf({ id: 'a', run: 'false' }) });
  await helix.run(project, { code: 1 });
  const mend = (phase: object) =>
    fs.writeFileSync(path.join(project, 'phases/plan/output/plan.yaml'), JSON.stringify([phase]));

  mend({ id: 'a', run: 'false', optional: true });
  const refused = await helix.run(project, { flags: ['--resume'], code: 1 });
  expect(phaseOf(refused, 'plan').gates).toMatchObject([{ gate: 'plan_valid', passed: false }]);
  mend({ id: 'b', run: 'true' });
  const job = await helix.run(project, { flags: ['--resume'] });
  expect(statusesOf(job)).toEqual({ plan: 'completed', 'plan/b': 'completed' });
});

test('a plan names sub-projects: one has a folder, and one is created and plans itself', async () => {
  const inner = planOf({
    id: 'sdo',
    type: 'research',
    run: 'cat input/hal/pins > output/stack; echo sdo >> output/stack',
  });
  const outer = planOf(
    { id: 'hal', type: 'sub-project' },
    { id: 'stack', type: 'sub-project', description: 'Write the "stack".' },
  );
  const agent = commandAgent(
    `grep -q 'Write the "stack"' && cp "$HELIX_PROJECT_DIR/inner.json" output/plan.yaml`,
  );
  const project = tempProject([planner(), { id: 'end', run: 'cp input/stack/* output/' }], {
    ...agent,
    'project.yaml': { ...(agent['project.yaml'] as object), sub_projects: ['hal', 'manual'] },
    'plan.json': outer,
    'inner.json': inner,
    'sub-projects/hal/phases.yaml': [{ id: 'gpio', run: 'echo PA0 > output/pins' }],
    'sub-projects/manual/project.yaml': { inherit_context: '../phases/end/output/stack' },
    'sub-projects/manual/phases.yaml': [{ id: 'write', run: 'cp input/context/stack output/' }],
  });

  const { stdout, code } = await helix.cli(['run', project]);
  expect([code, stdout]).toEqual([0, expect.stringContaining('[plan/stack/plan/sdo] completed')]);
  expect(fs.readdirSync(path.join(project, 'phases/end/output'))).toEqual(['stack']);
  expect(readText(project, 'sub-projects/manual/phases/write/output/stack')).toBe('PA0\nsdo\n');
  expect(readText(project, 'status.yaml').split('sub_projects:\n')[1]).toMatch(
    /^ {2}hal:\n {4}status: complete\n.*"1\/1"[^]*stack:\n {4}status: complete\n.*"2\/2"[^]*manual:/,
  );
  const status = await helix.cli(['status', project]);
  expect(status.stdout).toMatch(/plan\/hal\/gpio +completed[^]*\nhal +skipped .*as "plan\/hal"/);

  const resumed = await helix.run(project, { flags: ['--resume'] });
  expect(resumed.phases.filter((it) => !it.reused).map((it) => it.phase_id)).toEqual(['hal']);
  await helix.json(['validate', path.join(project, 'sub-projects/stack')]);
  const alone = await helix.run(path.join(project, 'sub-projects/manual'));
  expect(phaseOf(alone, 'write').output_files).toEqual(['stack']);
});

test("a sub-project shows its progress, and stops with its parent's job", async () => {
  const project = tempProject([{ id: 'hal', type: 'sub-project' }], {
    'sub-projects/hal/phases.yaml': [
      { id: 'gpio', run: 'true' },
      { id: 'spi', run: 'sleep 600' },
    ],
  });
  const id = await helix.submit(project);
  const progress = /phases_complete: "1\/2"\n {4}current_phase: spi/;
  const file = path.join(project, 'status.yaml');
  await waitFor('progress', () => fs.existsSync(file) && progress.test(readText(file)));
  await helix.json(['stop', id]);
  expect(statusesOf(await helix.job(id))).toEqual({
    hal: 'cancelled',
    'hal/gpio': 'completed',
    'hal/spi': 'cancelled',
  });
});

test('after --phase, status.yaml still has the other phases and sub-projects', async () => {
  const phases = [
    { id: 'hal', type: 'sub-project' },
    { id: 'docs', run: 'true', depends_on: [] },
    { id: 'ship', run: 'true', depends_on: ['hal', 'docs'] },
  ];
  const project = tempProject(phases, {
    'sub-projects/hal/phases.yaml': [{ id: 'gpio', run: 'true' }],
  });
  const first = await helix.run(project, { flags: ['--phase', 'hal'] });
  await helix.run(project, { flags: ['--phase', 'docs'] });

  const status = parse(readText(project, 'status.yaml'));
  expect(Object.keys(status.phases)).toEqual(['hal', 'hal/gpio', 'docs', 'ship']);
  expect(status).toMatchObject({
    phases: {
      hal: { status: 'completed', job_id: first.job_id },
      docs: { status: 'completed' },
      ship: { status: 'pending' },
    },
    sub_projects: { hal: { status: 'complete', phases_complete: '1/1' } },
  });
});

describe('in a repository', () => {
  const env = cleanEnvironment();
  const git = (cwd: string, ...args: string[]) =>
    mustRun(['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args], {
      cwd,
      env,
    });

  async function repository() {
    const repo = tempFolder({ base: '' });
    await git(repo, 'init', '-q');
    await git(repo, 'add', '.');
    await git(repo, 'commit', '-qm', 'Begin');
    return repo;
  }

  test("the branch has the work of a plan and its sub-project, and none of an expert's", async () => {
    const repo = await repository();
    const analysis =
      '{"findings":[],"requirements":[],"constraints":[],"recommendations":[],"open_questions":[]}';
    const agent = commandAgent(`case $HELIX_PHASE_ID in
      *-expert) echo '${analysis}' > "$HELIX_OUTPUT_DIR/analysis.json"; touch scribble ;;
      *) touch decision; ${COPY_PLAN} ;; esac`);
    const consultant = { id: 'c', type: 'consultant', generates_phases: true, gates: [] };
    const project = tempProject(
      [
        consultant,
        { id: 'end', run: 'cp gpio spi "$HELIX_OUTPUT_DIR"; ls "$HELIX_INPUT_DIR/hal" > seen' },
      ],
      {
        ...agent,
        'project.yaml': { ...(agent['project.yaml'] as object), repo, description: 'A sensor' },
        'plan.json': planOf(
          { id: 'board', run: 'cp decision board' },
          { id: 'hal', type: 'sub-project' },
        ),
        'sub-projects/hal/phases.yaml': ['gpio', 'spi'].map((id) => ({
          id,
          depends_on: [],
          run: `cp board ${id}; touch "$HELIX_OUTPUT_DIR/${id}.txt"`,
        })),
      },
    );

    const { branch } = await helix.run(project);
    const files = await git(repo, 'ls-tree', '--name-only', branch);
    expect(files.trim().split('\n')).toEqual(['base', 'board', 'decision', 'gpio', 'seen', 'spi']);
    expect(await git(repo, 'show', `${branch}:seen`)).toBe('gpio.txt\nspi.txt\n');
    const resumed = await helix.run(project, { flags: ['--resume'] });
    expect(resumed.phases.filter((it) => !it.reused)).toEqual([]);
  });

  test("a plan's phases that pass alone and fail together deliver no branch", async () => {
    const gates = [{ type: 'command', command: '! test -e left -a -e right' }];
    const side = (id: string) => ({ id, depends_on: [], run: `touch ${id}`, gates });
    const project = tempProject([planner()], {
      'project.yaml': { repo: await repository() },
      'plan.json': planOf(side('left'), side('right')),
    });
    const job = await helix.run(project, { code: 1 });
    expect(statusesOf(job)).toMatchObject({ 'plan/right': 'completed', 'plan/.merge': 'failed' });
    expect(job.branch).toBeNull();
  });
});
