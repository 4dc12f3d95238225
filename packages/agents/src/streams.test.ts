import { Readable } from 'node:stream';
import { forSeeds, inChunks, randomText } from '../../../tests/support/random.ts';
import { joinChunks } from './built-in/chunks.ts';
import { runProgram } from './session/program.ts';

const ignore = () => {};

test("a program's events are the same however its output is cut, and among other lines", () =>
  forSeeds(150, async (random) => {
    const events = random.times(6, () => ({ text: `${randomText(random)}\n` }));
    const lines = events.flatMap((event) => [`Note ${randomText(random)}`, JSON.stringify(event)]);
    const output = lines.join(random.pick(['\n', '\r\n'])) + random.pick(['', '\n']);
    const start = ({ onOutput }) => {
      for (const chunk of inChunks(random, output)) onOutput(chunk, 'stdout');
      return { exit: Promise.resolve({ kind: 'exited', code: 0 }) };
    };
    const workdir = { processes: { start } };
    const conversation: any = {
      workdir,
      resetIdleTimer: ignore,
      transcript: { diagnostics: ignore },
    };
    const heard = [];
    const onEvent = (event) => heard.push(event) < 0;
    await runProgram(conversation, { argv: [], env: {}, onEvent });
    expect(heard).toEqual(events);
  }));

function randomAnswer(random) {
  const [texts, parts] = [0, 1].map(() => ['a', ...random.times(4, () => randomText(random))]);
  const deltas = [
    ...texts.map((content) => ({ delta: { content } })),
    { delta: { tool_calls: [{ index: 0, id: 'c', function: { name: 'run' } }] } },
    ...parts.map((part) => ({ delta: { tool_calls: [{ function: { arguments: part } }] } })),
    { finish_reason: 'tool_calls' },
  ];
  const call = { id: 'c', type: 'function', function: { name: 'run', arguments: parts.join('') } };
  return {
    blocks: deltas.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`),
    message: { content: texts.join(''), tool_calls: [call] },
  };
}

const join = (random, text): Promise<any> =>
  joinChunks(Readable.from(inChunks(random, text)), {
    resetIdleTimer: ignore,
    transcript: { textPiece: ignore },
  } as any);

test('a streamed answer is joined whole, and one that breaks off is an error', () =>
  forSeeds(100, async (random) => {
    const { blocks, message } = randomAnswer(random);
    const text = `: wait\n\n${blocks.join('')}`.replaceAll('\n', random.pick(['\n', '\r\n']));
    expect((await join(random, text)).choices[0].message).toEqual(message);
    const cut = text.slice(0, random.below(text.trimEnd().length));
    expect(await join(random, cut)).toEqual({ error: 'the answer broke off' });
  }));
