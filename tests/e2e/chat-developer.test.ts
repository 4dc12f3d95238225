import fs from 'node:fs';
import path from 'node:path';
import OpenAI from 'openai';
import { Chat, configureChat, countJobs, jobIn, openAiFor } from '../support/chats.ts';
import {
  commandAgent,
  createHelix,
  helixForFile,
  phaseOf,
  readOutput,
  readText,
  statusesOf,
  tempFolder,
} from '../support/index.ts';

const helix = await helixForFile();
const client = openAiFor(helix);
const ask = (content: string) => ({
  model: 'helix-developer',
  messages: [{ role: 'user' as const, content }],
});
const question = (id: string, more = {}) => ({ id, run: 'true', requires_approval: true, ...more });
const withPhases = (...phases: object[]) => configureChat(helix, { 'phases.yaml': { phases } });

test('a request runs as a simple project, and its progress is the reply', async () => {
  const headings = [
    'Context',
    'Decision',
    'Implementation',
    'Documentation',
    'Acceptance Criteria',
    'Consequences',
  ];
  const implementation = { files_to_create: ['a.test.js'], acceptance_criteria: ['It runs.'] };
  configureChat(helix, {
    ...commandAgent('cp "$HELIX_PROJECT_DIR/results/$HELIX_PHASE_ID"/* output/'),
    'results/consultant/ADR-1.md': `---\nadr_id: "1"\ntitle: A\nstatus: Proposed\n---\n${headings.map((it) => `## ${it}\n- [ ] So.\n`).join('')}`,
    'results/consultant/spec.yaml': {
      meta: { domain: 'text' },
      request: { original: 'Greet.' },
      implementation,
    },
    'results/development/a.test.js': "require('node:test')('greets', () => {});\n",
    'results/review/review.json': { status: 'approved' },
    'results/documentation/README.md': '# Greeting\n',
  });

  const reply = await new Chat(helix, 'developer').say('Greet: "the" $(world).');

  expect(reply).toMatch(
    /`development` gate tests\\_pass passed[^]*completed\.\*\* Phases done: 4 of 4/,
  );
  const job = await helix.job(jobIn(reply));
  expect(job).toMatchObject({ project: 'greet-the-world', budget: { tokens: 5_000_000 } });
  expect(readText(job.folder, 'request.md')).toBe('Greet: "the" $(world).\n');
});

test('commands answer the job, and a regenerated one is not carried out again', async () => {
  const draft = question('draft', { run: 'cat RETRY_CONTEXT.md > output/heard || true' });
  const fragile = { id: 'fragile', run: 'grep -q gently RETRY_CONTEXT.md', escalation: ['human'] };
  withPhases(draft, question('sign'), fragile);
  const chat = new Chat(helix, 'developer');

  const first = await chat.say('Write a letter.');
  expect(first).toMatch(/`draft` waits for a person[^]*Send `\/approve` or `\/reject WHY`/);
  expect(await chat.say('Thanks!')).toContain('Nothing was started');
  expect(await chat.say('/aprove it')).toContain('`/status` shows');
  expect(await chat.say('/retry')).toContain('No phase is waiting for `/retry`');
  expect(await chat.say('/approve sign')).toContain('`sign` is not waiting');
  expect(await chat.say('/reject Too short.')).toContain('`draft` attempt 2');
  expect(await chat.say('/approve')).toContain('`sign` waits');
  expect(await chat.regenerate()).toMatch(/done already[^]*`sign` waits/);
  expect(await chat.say('/approve')).toContain('Send `/retry ADVICE`');
  expect(await chat.say('/retry gently')).toContain('completed.**');

  const job = await helix.job(jobIn(first));
  expect(readOutput(job.folder, 'draft', 'heard')).toContain('Too short.');
});

test('one of several questions is answered by name, and a stopped job is taken up again', async () => {
  withPhases(question('left', { depends_on: [] }), question('right', { depends_on: [] }));
  const chat = new Chat(helix, 'developer');
  const id = jobIn(await chat.say('Do both.'));
  await helix.waitForJob(id, 'waiting');

  expect(await chat.say('/approve')).toContain('`/approve left`, `/approve right`');
  await chat.say('/approve right');
  expect(statusesOf(await helix.job(id))).toEqual({ left: 'waiting', right: 'completed' });
  expect(await chat.say('/stop')).toContain('cancelled.**');
  const resumed = jobIn(await chat.say('/retry'));
  expect(jobIn(await chat.regenerate())).toBe(resumed);
  expect(resumed).not.toBe(id);
  expect(phaseOf(await helix.waitForJob(resumed, 'waiting'), 'right').reused).toBe(true);
});

test("an answer that starts with a phase's name still goes to the agent that asked", async () => {
  configureChat(helix, {
    ...commandAgent('grep -q "review the commas" || helix ask "What first?"'),
    'phases.yaml': { phases: ['code', 'review'].map((id) => ({ id, prompt: 'Work.' })) },
  });
  const chat = new Chat(helix, 'developer');
  const id = jobIn(await chat.say('Tidy up.'));
  await chat.say('/tell review the commas');
  expect(statusesOf(await helix.job(id))).toEqual({ code: 'completed', review: 'waiting' });
  await chat.say('/stop');
});

const jwtOf = (sub: string) =>
  `e30.${Buffer.from(JSON.stringify({ sub })).toString('base64url')}.x`;

test.each([
  ['chat ids', (name: string) => ({ 'X-OpenWebUI-Chat-Id': name })],
  [
    'users of one shared chat',
    (name: string) => ({ 'X-OpenWebUI-Chat-Id': 'one', 'X-OpenWebUI-User-Id': name }),
  ],
  [
    'signed users in temporary chats',
    (name: string) => ({ 'X-OpenWebUI-Chat-Id': 'local', 'X-OpenWebUI-User-Jwt': jwtOf(name) }),
  ],
])(
  'the same words from two %s make two jobs, and each steers its own',
  async (_name, headersOf) => {
    withPhases(question('work'));
    const [one, other] = ['a', 'b'].map((name) => new Chat(helix, 'developer', headersOf(name)));
    const own = jobIn(await one.say('Build it.'));
    const foreign = jobIn(await other.say('Build it.'));

    expect(own).not.toBe(foreign);
    expect(jobIn(await one.regenerate())).toBe(own);
    await one.say('/stop');
    expect((await helix.job(own)).status).toBe('cancelled');
    expect(await other.say('/approve')).toContain('completed.**');
  },
);

test('without any header, a repeated opening starts no job and steers none', async () => {
  withPhases(question('work'));
  const [first, twin, stranger] = [1, 2, 3].map(() => new Chat(helix, 'developer'));
  const before = await countJobs(helix);
  const id = jobIn(await first.say('Build that.'));

  expect(await twin.say('Build that.')).toContain("can't steer it");
  expect(await twin.say('/stop')).toContain("can't steer it");
  expect(await stranger.say('/status')).toContain('no job');
  expect(await stranger.say(`/stop ${id}`)).toContain('no job');
  expect(await countJobs(helix)).toBe(before + 1);

  expect(jobIn(await twin.say('/start'))).not.toBe(id);
  expect(await twin.say('/stop')).toContain('cancelled.**');
  expect(await first.say('/approve')).toContain('completed.**');
});

test("the client's own retry, and requests that arrive together, make one job", async () => {
  withPhases(question('work'));
  const before = await countJobs(helix);
  let tries = 0;
  const losesFirstAnswer: typeof fetch = async (...request) => {
    const response = await fetch(...request);
    if (++tries === 1) throw new Error('The connection was reset.');
    return response;
  };

  const retried = await client
    .withOptions({ fetch: losesFirstAnswer })
    .chat.completions.create(ask('Once.'));
  await Promise.all([1, 2, 3].map(() => client.chat.completions.create(ask('Together.'))));

  expect(tries).toBe(2);
  expect(retried.choices[0].message.content).not.toContain("can't steer it");
  expect(await countJobs(helix)).toBe(before + 2);
});

test('a reply ends in time with a link, while the job or the turn goes on', async () => {
  const hasty = await createHelix({
    HELIX_CHAT_REPLY_TIME: '1s',
    HELIX_PUBLIC_URL: 'https://helix.example',
  });
  const flag = path.join(tempFolder(), 'go');
  const wait = `until [ -e ${flag} ]; do sleep 0.05; done`;
  configureChat(hasty, {
    ...commandAgent(`${wait}; echo At last.`),
    'phases.yaml': { phases: [{ id: 'slow', run: wait }] },
  });
  const [developer, consultant] = [new Chat(hasty, 'developer'), new Chat(hasty, 'consultant')];
  await hasty.up();
  try {
    const [reply, thinking] = await Promise.all([
      developer.say('Take your time.'),
      consultant.say('Hello'),
    ]);
    expect(reply).toMatch(/\(https:\/\/helix\.example\/ui\/jobs\/\w+\)[^]*The job goes on/);
    expect(thinking).toContain('still at work');

    fs.writeFileSync(flag, '');
    await Promise.all([reply, thinking].map((text) => hasty.waitForJob(jobIn(text), 'completed')));
    expect(await developer.say('/follow')).toMatch(/`slow` completed[^]*completed\.\*\*/);
    expect(await consultant.say('/status')).toContain('At last.');
  } finally {
    await hasty.down();
  }
});

test("the protocol is OpenAI's: models, chunks, usage, unknown fields and errors", async () => {
  const models = (await client.models.list()).data.map(({ id }) => id);
  expect(models).toEqual(['helix-consultant', 'helix-developer']);
  expect(await client.models.retrieve(models[0])).toMatchObject({ object: 'model' });

  const messages = [
    { role: 'developer', content: 'Be brief.' },
    { role: 'assistant', content: null },
    { role: 'user', content: '/status' },
  ];
  const eventsOf = async (more: object) => {
    const json = {
      model: models[1],
      messages,
      stream: true,
      tools: [{ type: 'function' }],
      ...more,
    };
    return (await (await helix.fetch('/v1/chat/completions', { json })).text()).split('\n\n');
  };
  const plain = await eventsOf({});
  expect(plain.slice(-3)).toEqual([
    expect.stringContaining('"finish_reason":"stop"'),
    'data: [DONE]',
    '',
  ]);
  expect((await eventsOf({ stream_options: { include_usage: true } })).at(-3)).toContain(
    '"choices":[],"usage":{',
  );

  const create = (body: object, by = client) =>
    by.chat.completions.create({ ...ask('Hi'), ...body });
  await expect(create({ model: 'gpt' })).rejects.toMatchObject({
    status: 404,
    param: 'model',
    code: 'model_not_found',
  });
  await expect(create({ messages: [] })).rejects.toMatchObject({
    status: 400,
    type: 'invalid_request_error',
  });
  await expect(create(ask(' '))).rejects.toBeInstanceOf(OpenAI.BadRequestError);
  await expect(create({}, client.withOptions({ apiKey: 'wrong' }))).rejects.toMatchObject({
    status: 401,
    code: 'invalid_api_key',
  });
  await expect(client.embeddings.create({ model: 'a', input: 'b' })).rejects.toThrow(
    /404 There is no route/,
  );
});

test('a background request is answered at once, with no job', async () => {
  const before = await countJobs(helix);
  const title = ask(
    '### Task:\nWrite a title.\n<chat_history>\nUSER: Build a driver\n</chat_history>',
  );
  const tagged = openAiFor(helix, { 'X-OpenWebUI-Task': 'tags_generation' });

  const replies = [
    await client.chat.completions.create(title),
    await tagged.chat.completions.create(ask('Label it.')),
  ];

  expect(replies.map(({ choices }) => JSON.parse(choices[0].message.content))).toEqual([
    { title: 'Build a driver' },
    { tags: [] },
  ]);
  expect(await countJobs(helix)).toBe(before);
});
