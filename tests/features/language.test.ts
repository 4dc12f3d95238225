// Parameters, conditions, fan-out and candidates, through the command line and the API.
import path from 'node:path';
import {
  commandAgent,
  gitIn,
  helixForFile,
  phaseOf,
  readLines,
  readOutput,
  readText,
  statusesOf,
  tempFolder,
  tempProject,
  tempRepository,
  writeFiles,
} from '../support/index.ts';

const helix = await helixForFile();

/** Runs a project through the API, which spares the start of a command. */
async function run(folder, status = 'completed', more = {}) {
  const { job_id: id } = await helix.api('/helix/execute', {
    json: { project_path: folder, ...more },
  });
  return helix.waitForJob(id, status);
}

const agentsOf = (scripts, config = {}) => ({
  agents: Object.fromEntries(
    Object.entries(scripts).map(([name, script]) => [
      name,
      { kind: 'command', command: `cat > /dev/null; ${script}` },
    ]),
  ),
  config: { agent: Object.keys(scripts)[0], escalation: [], ...config },
});

describe('params', () => {
  test('reach commands as variables and prompts once, and redo only the phases that see them', async () => {
    const trace = tempFolder();
    const note = `echo $HELIX_PHASE_ID >> ${trace}/$HELIX_JOB_ID`;
    const project = tempFolder({
      ...commandAgent(`${note}; cat > output/prompt; env | grep ^HELIX_PARAM_ > output/env; true`),
      'request.md': 'The usual request.',
      'phases.yaml': {
        params: {
          board: { choices: ['f4', 'f7'] },
          note: 'none',
          pins: { type: 'list', default: [] },
        },
        phases: [
          {
            id: 'all',
            run: `${note}; printf %s "$HELIX_PARAM_NOTE $HELIX_PARAM_PINS" > output/seen; cat "$HELIX_PROJECT_DIR/request.md" > output/request`,
          },
          {
            id: 'some',
            run: `${note}; printf %s "$HELIX_PARAM_NOTE" > output/seen`,
            params: ['board'],
          },
          { id: 'named', prompt: 'Port to {{params.board}}: {{params.note}}' },
          {
            id: 'unnamed',
            prompt: 'Work.',
            gates: [{ command: 'test "$(printenv HELIX_PARAM_"BOARD")" = f4' }],
          },
        ].map((phase) => ({ ...phase, depends_on: [] })),
      },
    });
    const note1 = '$(touch x) {{params.board}} $& = "';
    const flags = ['--param', 'board=f4', '--param', `note=${note1}`, '--param', 'pins=a, b'];
    const job = await helix.run(project, {
      flags: [...flags, '--request', 'Another {{params.board}}'],
    });
    expect(job.title).toBe('Another {{params.board}}');
    expect(readOutput(project, 'all', 'seen')).toBe(`${note1} ["a","b"]`);
    expect(readOutput(project, 'all', 'request')).toBe('Another {{params.board}}\n');
    expect(readText(project, 'request.md')).toBe('The usual request.');
    expect(readOutput(project, 'some', 'seen')).toBe('');
    expect(readOutput(project, 'named', 'prompt')).toContain(`Port to f4: ${note1}`);
    expect(readOutput(project, 'named', 'prompt')).toContain('Another {{params.board}}');
    expect(readOutput(project, 'unnamed', 'env')).toBe('');

    const again = { resume: true, request: 'Another {{params.board}}' };
    const second = await run(project, 'completed', {
      ...again,
      params: { board: 'f4', note: 'x' },
    });
    expect(readLines(trace, second.job_id).sort()).toEqual(['all', 'named']);

    // Its gate sees the parameter, so the reused result is judged again.
    const third = await run(project, 'failed', { ...again, params: { board: 'f7', note: 'x' } });
    expect(phaseOf(third, 'unnamed').error).toMatch(/exited with code 1/);
  });

  test('are checked by the API, also for an upload', async () => {
    const project = tempFolder({
      'phases.yaml': {
        params: { n: { type: 'number' } },
        phases: [{ id: 'a', run: 'test $HELIX_PARAM_N = 3' }],
      },
    });
    const refused = await helix.fetch('/helix/execute', {
      json: { project_path: project, params: { n: 'many' } },
    });
    expect([refused.status, (await refused.json()).detail]).toEqual([
      422,
      expect.stringMatching(/"n" must be a number/),
    ]);
    const remote = { env: { HELIX_URL: helix.url } };
    expect(await helix.json(['run', project, '--param', 'n=3'], remote)).toMatchObject({
      status: 'completed',
      folder: null,
    });
  });
});

test('when sees the inputs, takes no agent or bench, and shows in the plan and the report', async () => {
  const project = tempProject(
    [
      { id: 'probe', run: 'echo no > output/answer' },
      {
        id: 'flash',
        when: 'grep -q yes input/probe/answer',
        prompt: 'Flash.',
        tools: ['nothing-has-this'],
      },
      {
        id: 'after',
        when: 'grep -q no input/answer',
        input_from: { probe: ['answer'] },
        run: 'true',
      },
      { id: 'broken', when: 'echo oops >&2; exit 2', run: 'true', max_retries: 3 },
    ],
    commandAgent('exit 1'),
  );
  const plan = await helix.cli(['plan', project]);
  expect(plan.stdout).toContain('flash: when grep -q yes input/probe/answer');
  const job = await run(project, 'failed');
  expect(statusesOf(job)).toEqual({
    probe: 'completed',
    flash: 'skipped',
    after: 'completed',
    broken: 'failed',
  });
  expect(phaseOf(job, 'flash')).toMatchObject({
    attempts: 0,
    when: 'grep -q yes input/probe/answer',
  });
  expect(phaseOf(job, 'broken').error).toMatch(/exited with code 2: oops/);
  const report = await (await helix.fetch(`/helix/jobs/${job.job_id}/report`)).text();
  expect(report).toMatch(/`flash`.*`grep -q yes input\/probe\/answer`.*skipped/);
});

test("the last merge runs a conditional phase's gates only if that phase has run", async () => {
  const phases = (when) => [
    { id: 'a', run: 'touch a', depends_on: [] },
    { id: 'b', run: 'touch b', depends_on: [] },
    { id: 'c', run: 'touch c', depends_on: [], when, gates: [{ command: 'test -f c -a ! -f a' }] },
  ];
  const files = { 'project.yaml': { repo: tempRepository({ base: '' }) } };
  await run(tempProject(phases('false'), files));
  expect((await run(tempProject(phases('true'), files), 'failed')).error).toContain('.merge');
});

describe('for_each', () => {
  test('--resume pays only for new items, wherever the others have moved', async () => {
    const trace = tempFolder();
    const project = tempFolder();
    const withList = async (list) => {
      const phases = [
        {
          id: 'list',
          run: `echo '${JSON.stringify(list)}' > output/list.json; echo same > output/notes`,
        },
        {
          id: 'port',
          for_each: 'list/list.json',
          prompt: 'Port <{{item.name}}>.',
          when: 'test "$HELIX_ITEM" != \'{"name":"no"}\'',
        },
        { id: 'sum', run: 'cat /dev/null $(find input -name done | sort) > output/all' },
      ];
      const script = `grep -o '<.*>' | tee -a ${trace}/$HELIX_JOB_ID > output/done; test -f input/list/notes`;
      writeFiles(project, { ...commandAgent(script), 'phases.yaml': { phases } });
      const job = await run(project, 'completed', { resume: true });
      return [readOutput(project, 'sum', 'all'), readLines(trace, job.job_id).sort()];
    };
    const [a, b, c, no] = ['a', 'b/é', '{{item}}', 'no'].map((name) => ({ name }));
    expect(await withList([a, b])).toEqual(['<a>\n<b/é>\n', ['<a>', '<b/é>']]);
    expect(await withList([c, b, no, a, a])).toEqual([
      '<{{item}}>\n<b/é>\n<a>\n<a>\n',
      ['<a>', '<{{item}}>'],
    ]);
    expect(readOutput(project, 'port', '4/done')).toBe('<a>\n');
    expect(await withList([])).toEqual(['', []]);
  });

  test('a bad list goes back to the agent that wrote it', async () => {
    const script = `grep -q 'comma is not allowed' && echo '["a"]' > output/l.json || echo '["a",]' > output/l.json`;
    const phases = [
      { id: 'list', prompt: 'List.' },
      { id: 'each', for_each: 'list/l.json', run: 'true' },
    ];
    const job = await run(tempProject(phases, commandAgent(script)));
    expect(phaseOf(job, 'list').attempts).toBe(2);
    expect(statusesOf(job)).toEqual({
      list: 'completed',
      each: 'completed',
      'each/a': 'completed',
    });
  });

  test('runs a sub-project for each item, with the parameters that its parent gives', async () => {
    const project = tempFolder({
      'phases.yaml': {
        params: { boards: ['f4', 'f7'], level: 2 },
        phases: [
          {
            id: 'build',
            type: 'sub-project',
            for_each: 'params.boards',
            params: { flags: '-O{{params.level}}' },
          },
        ],
      },
      'sub-projects/build/phases.yaml': {
        params: { flags: {} },
        phases: [
          { id: 'one', run: 'echo "$HELIX_ITEM $HELIX_PARAM_FLAGS" > output/a' },
          { id: 'two', input_from: { one: ['a'] }, run: 'cp input/a output/b' },
        ],
      },
    });
    await run(project);
    expect(['1/b', '2/b'].map((file) => readOutput(project, 'build', file))).toEqual([
      'f4 -O2\n',
      'f7 -O2\n',
    ]);
  });

  describe('on a repository', () => {
    const onRepo = (phase) => {
      const repo = tempRepository({ log: '' });
      const phases = [{ id: 'add', name: 'Add', for_each: ['a', 'b'], ...phase }];
      return { repo, project: tempProject(phases, { 'project.yaml': { repo: { path: repo } } }) };
    };

    test('each item has a commit, and its gates must also hold on the joined code', async () => {
      const run1 = 'touch $HELIX_ITEM.txt; echo $HELIX_ITEM > output/mine';
      const good = onRepo({ run: run1, gates: [{ command: 'test -f "$(cat output/mine).txt"' }] });
      const { branch } = await run(good.project);
      expect(
        gitIn(good.repo, 'log', '--no-merges', '--format=%s', branch).split('\n').sort(),
      ).toEqual(['Add: a', 'Add: b', 'Start']);

      const clashing = onRepo({ run: run1, gates: [{ command: 'test $(ls *.txt | wc -l) = 1' }] });
      expect((await run(clashing.project, 'failed')).error).toMatch(/add\/\.joined-a/);
    });

    test('the last merge judges each item again, also on --resume after its gate has changed', async () => {
      const project = tempFolder({ 'project.yaml': { repo: tempRepository({ log: '' }) } });
      const withGate = (command) => {
        const work = 'touch $HELIX_ITEM.txt; echo $HELIX_ITEM > output/mine';
        const phases = [
          { id: 'add', for_each: ['a', 'b'], run: work, gates: [{ command }] },
          { id: 'other', run: 'touch b.clash', depends_on: [] },
        ];
        writeFiles(project, { 'phases.yaml': { phases } });
        return project;
      };
      await run(withGate('test "$(cat output/mine)" = $HELIX_ITEM'));
      const job = await run(withGate('test ! -f $HELIX_ITEM.clash'), 'failed', { resume: true });
      expect(job.error).toContain('.merge/.add~b');
      expect(job.branch).toBeNull();
    });

    test('a conflict costs only the optional item, and a job that loses passed items fails', async () => {
      const work = 'echo $HELIX_ITEM | tee output/mine > $(echo $HELIX_ITEM | cut -c1).txt';
      const { repo, project } = onRepo({ for_each: ['a1', 'a2', 'b'], run: work, optional: true });
      const job = await run(project);
      expect(gitIn(repo, 'show', `${job.branch}:a.txt`, `${job.branch}:b.txt`)).toBe('a1\nb');
      expect(job.warnings).toEqual([expect.stringMatching(/conflict.*left out: add\/a2\./)]);
      expect(phaseOf(job, 'add').output_files).toEqual(['1/mine', '3/mine']);

      const gates = [{ command: 'test $(ls *.txt | wc -l) = 1' }];
      await run(onRepo({ run: work, gates, optional: true }).project, 'failed');
    });

    test('items that conflict are told to be sequential, and then build on each other', async () => {
      const work = { run: 'echo $HELIX_ITEM >> log; test $HELIX_ITEM != bad' };
      expect((await run(onRepo(work).project, 'failed')).error).toMatch(
        /changed log.*sequential: true/,
      );
      const { repo, project } = onRepo({
        ...work,
        for_each: ['a', 'bad', 'b'],
        sequential: true,
        optional: true,
      });
      const job = await run(project);
      expect(gitIn(repo, 'show', `${job.branch}:log`)).toBe('a\nb');
      expect(job.warnings).toEqual([expect.stringContaining('left out: add/bad')]);
    });
  });
});

test('plan says that a phase with a condition may not run', async () => {
  const { stdout } = await helix.cli(['plan', tempProject([{ id: 'a', run: 'x', when: 'ask' }])]);
  expect(stdout).toMatch(/run: only if its condition holds; no earlier result[^]*a: when ask/);
});

test('a phase none of whose optional items passes has failed, unless all were skipped', async () => {
  const phase = { id: 'a', for_each: ['x', 'y'], run: 'exit 3', optional: true };
  const job = await run(tempProject([{ ...phase, when: 'test $HELIX_ITEM = y' }]), 'failed');
  expect(job.error).toMatch(/No item passed.\n- a\/y: .*3/);
  await run(tempProject([{ ...phase, when: 'test $HELIX_ITEM = z' }]));
});

describe('candidates', () => {
  test('first ends the others, and only the winner is on the branch', async () => {
    const repo = tempRepository({ a: '' });
    const project = tempProject(
      [
        {
          id: 'fix',
          prompt: 'Work.',
          candidates: ['slow', 'bad', 'good'],
          max_retries: 0,
          gates: [{ command: 'test ! -f bad' }],
        },
      ],
      {
        'project.yaml': {
          repo: { path: repo },
          ...agentsOf({ slow: 'touch slow; sleep 600', bad: 'touch bad', good: 'touch good' }),
        },
      },
    );
    const job = await run(project);
    expect(gitIn(repo, 'ls-tree', '--name-only', job.branch)).toBe('a\ngood');
    expect(statusesOf(job)).toMatchObject({ fix: 'completed', 'fix/slow': 'cancelled' });
    expect(phaseOf(job, 'fix').candidates).toMatchObject({ pick: 'first', winner: 'fix/good' });
  });

  test('smallest counts changed lines, and --resume pays for no loser again', async () => {
    const [repo, trace] = [tempRepository({ a: '' }), tempFolder()];
    const note = `echo x >> ${trace}/runs;`;
    const project = tempProject(
      [
        {
          id: 'fix',
          prompt: 'Work.',
          candidates: ['long', 'none', 'short'],
          pick: 'smallest',
          max_retries: 0,
        },
      ],
      {
        'project.yaml': {
          repo: { path: repo },
          ...agentsOf({
            long: `${note} seq 9 > a`,
            none: `${note} exit 1`,
            short: `${note} echo ++ > a`,
          }),
        },
      },
    );
    const job = await run(project);
    expect(phaseOf(job, 'fix').candidates).toEqual({
      pick: 'smallest',
      winner: 'fix/short',
      scores: { 'fix/long': 9, 'fix/short': 1 },
    });
    const resumed = await run(project, 'completed', { resume: true });
    expect(gitIn(repo, 'show', `${resumed.branch}:a`)).toBe('++');
    expect(readLines(trace, 'runs')).toHaveLength(3);
  });

  test('a person picks by approving one', async () => {
    const project = tempProject([
      { id: 'draw', run: 'echo $HELIX_PHASE_ID > output/by', candidates: 2, pick: 'person' },
    ]);
    const { job_id: id } = await run(project, 'waiting');
    await helix.json(['approve', id, 'draw/2']);
    await helix.waitForJob(id, 'completed');
    expect(readOutput(project, 'draw', 'by')).toBe('draw/2\n');
  });

  test.each([
    [{ run: 'false' }, /No candidate passed.\n- a\/1: .*\n- a\/2: /],
    [{ run: 'true', pick: { command: 'echo fine' } }, /must print a number.*"fine"/],
  ])('%j has no winner', async (phase, error) => {
    expect(
      (await run(tempProject([{ id: 'a', candidates: 2, ...phase }]), 'failed')).error,
    ).toMatch(error);
  });

  test('helix do --candidates needs no project', async () => {
    const repo = tempRepository({ a: '' });
    const agents = {
      second: { kind: 'command', command: 'cat > /dev/null; basename $HELIX_PHASE_ID > a' },
    };
    writeFiles(path.join(helix.env.HELIX_HOME, 'config'), { 'agents.yaml': { agents } });
    const check = 'grep -q 2 a && printf "1..1\\nok 1\\n"';
    const job = await helix.json(
      ['do', 'Write 2', '--agent', 'second', '--candidates', '3', '--check', check],
      { cwd: repo },
    );
    expect(gitIn(repo, 'show', `${job.branch}:a`)).toBe('2');
    expect(gitIn(repo, 'log', '--format=%s', job.branch)).toBe('Write 2\nStart');
  });
});
