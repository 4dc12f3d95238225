import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { builtHelix, helixForFile, tempProject } from '../support/index.ts';

const helix = await helixForFile();
const editor = new Client({ name: 'editor', version: '1.0.0' });
const protocolErrors: Error[] = [];
editor.onerror = (error) => protocolErrors.push(error);

beforeAll(() => {
  const [command, ...args] = [...builtHelix, 'mcp'];
  return editor.connect(
    new StdioClientTransport({ command, args, env: helix.env, stderr: 'ignore' }),
  );
});
afterEach(() => expect(protocolErrors).toEqual([]));
afterAll(() => editor.close());

async function call(name: string, input: Record<string, unknown>, options = {}): Promise<string> {
  const result = await editor.callTool({ name, arguments: input }, undefined, options);
  const { text } = result.content[0];
  if (result.isError) throw new Error(text);
  return text;
}

const json = async (...args: Parameters<typeof call>) => JSON.parse(await call(...args));

test('only submitting, telling and resuming change anything, and no tool approves for a person', async () => {
  const { tools } = await editor.listTools();
  const changing = tools.filter(({ annotations }) => !annotations?.readOnlyHint);
  expect(changing.map(({ name }) => name)).toEqual([
    'submit_project',
    'start_task',
    'tell_agent',
    'resume_job',
  ]);
  await expect(call('approve', { job: 'a', phase: 'b' })).rejects.toThrow(/not found/);
});

test('a bad project is reported by file and line, and is not submitted', async () => {
  const project = tempProject([
    { id: 'build', run: 'true' },
    { id: 'test', depends_on: 'biuld', run: 'true' },
  ]);

  expect(await json('validate_project', { project })).toEqual({
    valid: false,
    problems: [expect.stringMatching(/^phases\.yaml:\d+.*Did you mean "build"/)],
  });
  await expect(call('submit_project', { project })).rejects.toThrow(/biuld/);
  await expect(call('validate_project', { project: 'nowhere' })).rejects.toThrow(/no project/);
  await expect(call('get_job', { job: 'abc' })).rejects.toThrow(/no job "abc"/);
  expect(await json('list_jobs', {})).toEqual([]);
});

test('a job is submitted, followed up to its question and, once a person has answered, read', async () => {
  const project = tempProject([
    { id: 'write', run: 'seq 20000 | tee output/numbers; head -c 9 /dev/zero > output/blob' },
    { id: 'sign', type: 'approval' },
  ]);
  expect(await json('validate_project', { project })).toMatchObject({
    valid: true,
    phases: ['write', 'sign'],
  });
  const { job_id: job } = await json('submit_project', { project });

  const waiting = await json('follow_job', { job });
  expect(waiting.events).toContain('[write] completed');
  expect(waiting.job).toMatchObject({ status: 'waiting', question: { phase_id: 'sign' } });
  expect((await json('follow_job', { job, after: waiting.after })).events).toEqual([]);

  await helix.json(['approve', job, 'sign']);
  const done = await json('follow_job', { job, after: waiting.after });
  expect(done.events).toEqual(
    expect.arrayContaining(['[sign] answered: approve', '[sign] completed']),
  );
  expect(done.events).not.toContain('[write] completed');
  expect(done.job.status).toBe('completed');

  const file = { job, phase: 'write', path: 'numbers' };
  let numbers = '';
  for (let offset = 0; !Number.isNaN(offset);) {
    const [page, next] = (await call('read_output', { ...file, offset })).split(
      /\n\[There is more\D+/,
    );
    numbers += page;
    offset = Number.parseInt(next);
  }
  expect(numbers).toBe(Array.from({ length: 20000 }, (_, index) => `${index + 1}\n`).join(''));
  await expect(call('read_output', { ...file, path: 'blob' })).rejects.toThrow(/not a text file/);
  expect(await call('read_logs', { job, phase: 'write' })).toMatch(/^\[This starts at[^]*20000\n/);
  expect(await call('read_diff', { job })).toContain('+++ b/numbers');
  await expect(call('read_diff', { job, phase: 'absent' })).rejects.toThrow('absent');
  expect(await call('read_report', { job })).toContain('| write | completed |');
  expect((await json('get_job', { job, phase: 'write' })).output_files).toEqual([
    'blob',
    'numbers',
  ]);
});

test('following reports progress and ends on time, and the job outlives the services', async () => {
  const { job_id: job } = await json('submit_project', {
    project: tempProject([{ id: 'slow', run: 'sleep 100' }]),
  });
  await helix.waitForJob(job, ({ phases }) => phases[0].status === 'running');
  const progress = [];

  const followed = await json(
    'follow_job',
    { job, seconds: 1 },
    { onprogress: (it) => progress.push(it.message) },
  );

  expect(followed.job.status).toBe('running');
  expect(progress).toContain('[slow] started');
  await helix.json(['stop', job]);
  await helix.down();
  expect((await json('get_job', { job })).status).toBe('cancelled');
});

test('it ends when the editor closes its input, and prints nothing unasked', async () => {
  expect(await helix.cli(['mcp'], { input: '' })).toMatchObject({ code: 0, stdout: '' });
});

test("a project's parameters are listed, checked and passed on", async () => {
  const project = tempProject([{ id: 'a', run: 'test "$HELIX_PARAM_PINS" = [1,2]' }], {
    'project.yaml': { params: { pins: { type: 'list' } } },
  });
  expect((await json('validate_project', { project })).params).toMatchObject([{ name: 'pins' }]);
  await expect(call('submit_project', { project })).rejects.toThrow(/"pins" is required/);
  const { job_id } = await json('submit_project', { project, params: { pins: [1, 2] } });
  await helix.waitForJob(job_id, 'completed');
});
