// What every agent must do alike when it is cut off, asks, or is given tools and a budget.
import fs from 'node:fs';
import path from 'node:path';
import { parseJson } from '../../packages/agents/src/session/json.ts';
import { replyIn } from '../../packages/agents/src/session/recorded-replies.ts';
import {
  checkout,
  inSteps,
  readLines,
  startModel,
  tempFolder,
  TOKENS,
  waitFor,
} from '../support/index.ts';
import { notesOverHttp } from '../support/notes-server.mjs';
import { converse, KEY, KINDS, network } from './real-agents.ts';

const notes = {
  command: process.execPath,
  args: [path.join(checkout, 'tests/support/notes-server.mjs'), '--stdio'],
  env: { SHELF: 'oak' },
};
const overHttp = notesOverHttp();
const inside = await network.listen(overHttp);
const outside = await network.reach(inside);
afterAll(() => overHttp.close().closeAllConnections());

describe.each(KINDS)('%s', (kind) => {
  test('is killed, goes on with its files and its history, uses MCP servers, and asks', async () => {
    const [trace, HOME] = [tempFolder(), tempFolder()];
    const steps = {
      'first-step': {
        run: 'echo first-step > output/half; printenv WANTED_TOKEN; command -v helix',
      },
      'second-step': { run: `echo second-step > ${trace}/begun; sleep 300` },
      'third-step': { server: 'notes', tool: 'look', input: { topic: 'third-step' } },
      'fourth-step': { server: 'far', tool: 'look', input: { topic: 'fourth-step' } },
      'fifth-step': { server: 'helix', tool: 'ask', input: { question: 'A fifth-step?' } },
    };
    const asked = [];
    const model = await startModel(network, ({ text }) => {
      const next = Object.keys(steps).find((step) => !text.includes(step));
      asked.push(next);
      return steps[next] ?? { text: 'I have asked.' };
    });
    const far = { url: `http://127.0.0.1:${kind === 'openai' ? outside : inside}/mcp` };
    const setting = {
      agent: { mcp: { notes, far } },
      env: { HOME },
      phase: { secrets: ['WANTED_TOKEN'] },
    };

    // The built-in agent has no process of its own to kill.
    const stop = new AbortController();
    const prefix = [...network.enter, 'sh', '-c', `echo $$ >> ${trace}/pids; exec "$@"`, 'sh'];
    const running = converse(kind, model, { ...setting, prefix, signal: stop.signal });
    await Promise.race([running, waitFor('the command', () => readLines(trace, 'begun')[0])]);
    if (kind === 'openai') stop.abort();
    else process.kill(Number(readLines(trace, 'pids')[0]), 'SIGKILL');
    const first = await running;
    const second = await converse(kind, model, { ...setting, after: first }).finally(model.close);

    expect(first.ending.kind).toBe('interrupted');
    expect(second.ending).toMatchObject({ kind: 'asked', question: 'A fifth-step?' });
    expect(asked).toEqual([...Object.keys(steps), undefined]);
    expect(second.output).toEqual({ half: 'first-step\n' });
    expect(second.notices).toEqual([]);
    expect(second.prompt).not.toContain('# Phase');
    const heard = model.requests.at(-1).text;
    expect(heard).toContain('THIRD-STEP/oak/6/no key');
    expect(heard).toContain('FOURTH-STEP/');
    // Claude Code writes its file a moment late, so the kill may cost it the first command's output.
    expect(model.requests[1].text).toMatch(/\/bin-\w+\/helix/);
    expect(heard).not.toContain('quince');

    expect(second.usage).toMatchObject({
      inputTokens: 4 * TOKENS.input,
      outputTokens: 4 * TOKENS.output,
    });
    expect(first.usage.outputTokens).toBe(2 * TOKENS.output);
    const { files } = second.checkpoints.at(-1).conversation;
    for (const { hash } of await second.files.getTree(files)) {
      expect(String(await second.files.readBytes(hash))).not.toMatch(new RegExp(`quince|${KEY}`));
    }
    const left = fs
      .readdirSync(HOME, { recursive: true, withFileTypes: true })
      .filter((it) => it.isFile());
    const texts = left.map((it) => fs.readFileSync(path.join(it.parentPath, it.name), 'latin1'));
    expect(texts.filter((text) => text.includes('first-step'))).toEqual([]);
  });

  test('keeps to a budget within a reply or two, thinking included', async () => {
    const script = inSteps(
      ...[1, 2, 3, 4].map((step) => ({ run: `echo ${step}; sleep 0.3`, thinks: 30_000 })),
    );
    const cap = { tokens: 20_000 };
    const { ending, usage, requests, checkpoints, files } = await converse(kind, script, { cap });
    expect(ending.kind).toBe('capped');
    expect(requests.length).toBeLessThanOrEqual(2);
    expect(usage.inputTokens + usage.outputTokens).toBeGreaterThanOrEqual(cap.tokens);

    if (kind === 'openai') return;
    // An ACP agent that is built on this program is held by these lines.
    const pieces = await files.getTree(checkpoints.at(-1).conversation.files);
    const saved = await Promise.all(pieces.map(({ hash }) => files.readBytes(hash)));
    const replies = saved.join('').split('\n').map(parseJson).map(replyIn).filter(Boolean);
    expect(replies.at(-1).tokens).toMatchObject({ output: 30_000 + TOKENS.output });
  });
});

test.each(['claude-code', 'codex', 'gemini', 'openai'])(
  '%s starts a new conversation when the old one is too long, and pays for each reply once',
  async (kind) => {
    const model = await startModel(network, ({ text }) => {
      if (text.includes('old-words'))
        return { status: 400, message: 'The prompt is too long for the context window.' };
      return { text: text.includes('Try again.') ? 'new-words' : 'old-words' };
    });
    const first = await converse(kind, model);
    const task = () => ({ messages: [{ by: 'tester', text: 'Try again.' }] });
    const second = await converse(kind, model, { after: first, task }).finally(model.close);

    expect(second.ending).toMatchObject({ kind: 'done', result: { summary: 'new-words' } });
    expect(second.notices).toEqual([expect.stringContaining('a new one starts')]);
    expect(second.prompt).toContain('# Phase');
    expect(second.usage.outputTokens).toBe(TOKENS.output);
  },
);
