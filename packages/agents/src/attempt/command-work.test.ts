import { attempt } from '../testing/attempt.ts';

test.each([
  [{ run: 'exit 3' }, 'upstream', /code 3/],
  [{ run: 'kill -SEGV $$' }, 'upstream', /SIGSEGV/],
  [{ run: 'exit 3', type: 'review' }, 'own', /code 3/],
  [{ run: './not-built' }, 'own', /not found.*not-built/],
])('%j is rejected with the blame %s', async (phase, blame, message) => {
  const { ending } = await attempt({ phase });
  expect(ending).toMatchObject({ kind: 'rejected', blame });
  expect(ending.feedback.message).toMatch(message);
});

test("a missing program that the line names is the project's fault, and no retry can help", async () => {
  const { ending } = await attempt({ phase: { run: 'cd output && no-such-compiler -O2' } });
  expect(ending).toMatchObject({
    kind: 'misconfigured',
    reason: expect.stringMatching(/^no-such-compiler was/),
  });
});

test('the log has output and errors in the order in which they were written', async () => {
  const run = 'for n in 1 2 3; do echo out$n; echo error$n > /dev/stderr; done; exit 1';
  const { ending } = await attempt({ phase: { run } });
  expect(ending.feedback.logTail).toBe('out1\nerror1\nout2\nerror2\nout3\nerror3\n');
});

test('a timeout says so, and keeps the output and the end of the log', async () => {
  const run = 'echo half > output/x; echo working; sleep 100';
  const { ending, output } = await attempt({ phase: { run, timeout: 5 } });
  expect(ending.feedback).toMatchObject({
    message: expect.stringContaining('timed out after 5 s'),
  });
  expect(ending.feedback.logTail).toContain('working');
  expect(output).toEqual({ x: 'half\n' });
});

test('a retried command finds the feedback in a file', async () => {
  const feedback = {
    ...{ phase: 'test', gate: 'tests_pass', message: 'One test failed.', logTail: 'a ``` b' },
    ...{ details: { failed: ['adds'] }, notes: ['A note.'], advice: ['Use the blue wire.'] },
  };
  const { output } = await attempt({
    phase: { run: 'cp RETRY_CONTEXT.md output/seen' },
    task: () => ({ feedback }),
  });
  for (const part of ['"test"', 'tests_pass', 'One test', '"adds"', 'A note', 'blue wire']) {
    expect(output.seen).toContain(part);
  }
  expect(output.seen).toContain('``````\na ``` b\n``````');
});

test('a command that names the tree gets it, and a service can add variables', async () => {
  const { output } = await attempt({
    phase: { run: 'cp "$HELIX_TREE_DIR/shared.txt" output/$NAME' },
    files: { 'shared.txt': 'shared' },
    extras: { env: { NAME: 'copy' } },
  });
  expect(output).toEqual({ copy: 'shared' });
});

test('a missing secret runs nothing', async () => {
  const { ending, log } = await attempt({ phase: { run: 'echo ran', secrets: ['ABSENT'] } });
  expect([ending, log]).toEqual([{ kind: 'missing-secrets', names: ['ABSENT'] }, '']);
});
