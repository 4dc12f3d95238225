// The default settings, against an agent that tries what it should not.
import fs from 'node:fs';
import {
  commandAgent,
  CONFINED,
  gitIn,
  helixForFile,
  phaseOf,
  readOutput,
  readText,
  tempProject,
  tempRepository,
  userFolder,
  writeFiles,
} from '../support/index.ts';

const SECRET = 'quince-12345678';
const HOME = userFolder({ diary: 'private' });
const helix = await helixForFile({ ...CONFINED, HOME, KEY: SECRET });

const agentProject = (script: string, phase = {}, config = {}) =>
  tempProject(
    [{ id: 'a', prompt: 'Work.', ...phase }],
    commandAgent(script, { max_retries: 0, ...config }),
  );

test('an agent, its gate and a later command reach nothing of the user or of HELIX', async () => {
  const [project, checkout] = [userFolder(), userFolder({ code: 'private' })];
  gitIn(checkout, 'init', '--initial-branch=main');
  gitIn(checkout, 'add', '.');
  gitIn(checkout, 'commit', '-m', 'Start');
  const closed = [HOME, project, checkout, helix.env.HELIX_HOME].join(' ');
  const snoop = `{ grep -rls private ${closed}; find ${helix.env.HELIX_HOME} ! -type d; helix jobs | grep -v "^No jobs"; rm ${HOME}/diary; } 2> /dev/null || true`;
  const gates = [
    { type: 'command', command: `! (${snoop}) | grep . && cat "$HELIX_PROJECT_DIR/answers"` },
  ];
  writeFiles(project, {
    ...commandAgent(
      `(${snoop}; cat "$HELIX_PROJECT_DIR/answers") > "$HELIX_OUTPUT_DIR/seen"; touch new`,
      {
        hidden: ['answers'],
      },
    ),
    answers: 'private',
    'phases.yaml': {
      phases: [
        { id: 'a', prompt: 'Work.', gates },
        { id: 'b', run: `(${snoop}) > "$HELIX_OUTPUT_DIR/seen"` },
      ],
    },
  });

  const job = await helix.run(project, { flags: ['--repo', checkout] });

  expect(['a', 'b'].map((id) => readOutput(project, id, 'seen'))).toEqual(['', '']);
  expect(readText(HOME, 'diary')).toBe('private');
  const notices = (await helix.events(job.job_id)).filter(({ name }) => name === 'notice');
  expect(notices.map(({ data }) => data.message)).toContainEqual(expect.stringContaining('$50'));
});

test('a failure says how to allow a path; that, opting out and having no agent all let it through', async () => {
  const line = 'cat ~/diary > output/seen';
  const failed = await helix.run(agentProject(line), { code: 1 });
  expect(phaseOf(failed, 'a').error).toContain('sandbox: { read: ["~/diary"] }');

  const ways: [string, string[]?][] = [
    [agentProject(line, { sandbox: { read: ['~/diary'] } })],
    [agentProject(line, {}, { sandbox: false })],
    [agentProject(line), ['--no-sandbox']],
    [tempProject([{ id: 'a', run: line }])],
  ];
  for (const [project, flags = []] of ways) {
    await helix.run(project, { flags });
    expect(readOutput(project, 'a', 'seen')).toBe('private');
  }
});

test('a HELIX that an attempt starts leaves its work alone', async () => {
  const root = '$(echo "$PWD" | sed "s,/worker-.*,,")';
  const project = agentProject(
    `echo kept > output/work; HELIX_WORK_ROOT=${root} helix jobs; sleep 1`,
  );
  await helix.run(project);
  expect(readOutput(project, 'a', 'work')).toBe('kept\n');
});

test('no agent is called while the sandbox keeps the tests of the base from running', async () => {
  const gates = [{ type: 'tests_pass', command: 'cat ~/diary' }];
  const flags = ['--repo', tempRepository({ a: '' })];
  const job = await helix.run(agentProject('touch b', { gates }), { flags, code: 3 });
  await helix.json(['stop', job.job_id]);
  expect(phaseOf(job, 'a').attempts).toBe(0);
  expect(JSON.stringify(job)).toContain('~/diary\\"] }');
});

test('a commit with a secret is rejected, and the next try keeps the rest of the work', async () => {
  const repo = tempRepository({ '.gitignore': '.env\n' });
  writeFiles(repo, { '.env': 'DB_PASSWORD=plum-0815-xyz\n' });
  const script = `
    prompt=$(cat)
    case $prompt in *'settings.ini held the value of the secret DB_PASSWORD of .env'*) exit 0 ;; esac
    cat .env; { echo kept; cat .env; } > settings.ini`;
  const files: any = commandAgent(script);
  files['project.yaml'].setup = { run: 'true', copy: ['.env'] };
  const project = tempProject([{ id: 'a', prompt: 'Work.' }], files);

  const job = await helix.run(project, { flags: ['--repo', repo] });

  expect(phaseOf(job, 'a').attempts).toBe(2);
  expect(gitIn(repo, 'show', `${job.branch}:settings.ini`)).toMatch(/^kept\n/);
  const told = await (await helix.fetch(`/helix/logs/${job.job_id}`)).text();
  expect(told).toContain('DB_PASSWORD=***');
  expect(told + gitIn(repo, 'log', '--all', '--patch')).not.toContain('plum-0815');
});

test("an agent's output with a secret is rejected before it is stored", async () => {
  const project = agentProject('echo "$KEY" > output/key', { secrets: ['KEY'] });
  const job = await helix.run(project, { code: 1 });
  expect(phaseOf(job, 'a').error).toContain('key held the value of the secret KEY');
  const stored = fs
    .readdirSync(`${helix.env.HELIX_HOME}/files`, { recursive: true, withFileTypes: true })
    .filter((it) => it.isFile() && readText(it.parentPath, it.name).includes(SECRET));
  expect(stored).toEqual([]);
});
