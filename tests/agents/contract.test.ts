// What every agent must do alike. The programs are real; only their model is scripted.
import { inSteps, isAlive, readLines, tempFolder, TOKENS, waitFor } from '../support/index.ts';
import { converse, KEY, KINDS } from './real-agents.ts';

describe.each(KINDS)('%s', (kind) => {
  test('edits and runs unasked, and reports its events and usage', async () => {
    const { ending, output, events, log, usage, requests, prompt } = await converse(
      kind,
      inSteps(
        { write: 'output/written', content: 'by a tool\n' },
        { run: 'printenv OTHER_KEY WANTED_TOKEN > output/ran; expr 6 \\* 7' },
        { text: `Errors like 429 Too Many Requests are handled. The key is ${KEY}.` },
      ),
      {
        phase: { skills: ['birds'], secrets: ['WANTED_TOKEN'], description: undefined },
        work: { answerFile: 'answer.md' },
        files: {
          'phases/dev/AGENTS.md': 'The codeword is heron.',
          'skills/birds/SKILL.md': '---\nname: birds\ndescription: Knows of egrets.\n---\nFly.\n',
        },
      },
    );

    expect(ending).toEqual({ kind: 'done', result: expect.anything() });
    expect(output).toEqual({
      written: 'by a tool\n',
      ran: 'quince\n',
      'answer.md': 'Errors like 429 Too Many Requests are handled. The key is ***.',
    });
    const kinds = events.map((event) => event.kind).filter((name) => name !== 'usage');
    expect(kinds).toEqual(['tool_call', 'tool_result', 'tool_call', 'tool_result', 'text']);
    expect(log).toMatch(/^> .*printenv[^]*^ {2}\| 42$/m);
    expect(log + JSON.stringify(events) + prompt).not.toContain(KEY);
    expect(usage).toMatchObject({
      inputTokens: 3 * TOKENS.input,
      outputTokens: 3 * TOKENS.output,
      atLeast: false,
    });
    expect(usage.usd).toBeGreaterThan(0);
    expect(requests[0].key).toBe(KEY);
    expect(requests[0].text.match(/codeword is heron/g)).toHaveLength(1);
    expect(requests[0].text).toContain('birds');
  });

  test('is held to its permissions, and a denied tool is reported', async () => {
    const { ending, output, log } = await converse(kind, inSteps({ run: 'echo x > output/x' }), {
      work: { permissions: { edit: false, run: false } },
    });
    expect(ending).toEqual({ kind: 'done', result: expect.anything() });
    expect(output).toEqual({});
    expect(ending.result.notes).toEqual([expect.stringMatching(/denied.*(echo x|exec_command)/)]);
    expect(log).toContain(ending.result.notes[0]);
  });

  test('a 429 throttles it after a few requests', async () => {
    const { ending, requests } = await converse(kind, () => ({
      status: 429,
      retryAfterSeconds: 1,
    }));
    expect(ending).toMatchObject({ kind: 'throttled' });
    expect(requests.length).toBeLessThanOrEqual(3);
  });

  test('a 401 is a misconfiguration that names the fix', async () => {
    const { ending } = await converse(kind, () => ({ status: 401 }));
    const reason = expect.stringMatching(/"tested".*login was refused.*(API_KEY|api_key_env)/s);
    expect(ending).toEqual({ kind: 'misconfigured', reason });
  });

  test('a 500 interrupts it after a few requests', async () => {
    const { ending, requests } = await converse(kind, () => ({ status: 500 }));
    expect(ending).toMatchObject({ kind: 'interrupted', clean: false });
    expect(requests.length).toBeLessThanOrEqual(3);
  });

  test('a cancel ends it and the command that it runs', async () => {
    const trace = tempFolder();
    const cancel = new AbortController();
    const script = inSteps({ run: `sh -c 'echo $$ > ${trace}/pid; exec sleep 300'` });
    const running = converse(kind, script, { signal: cancel.signal });
    const pid = await waitFor('the command', () => readLines(trace, 'pid')[0]).finally(() =>
      cancel.abort(),
    );
    const { ending } = await running;
    expect(ending).toMatchObject({ kind: 'interrupted' });
    expect(isAlive(pid)).toBe(false);
  });
});
