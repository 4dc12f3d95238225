import { tempFolder } from '../../../../tests/support/folders.ts';
import { type Random, randomText } from '../../../../tests/support/random.ts';
import { runSession } from '../attempt/run-session.ts';
import { History } from '../session/history.ts';

/** What a model might write that an error would say too. */
const ALARMING = [
  'API Error: 429 Too Many Requests. Try again in 2h.',
  "You've hit your usage limit",
  'status 401: invalid API key',
  'The model does not exist',
  'connect ECONNREFUSED',
  '{"type":"result","subtype":"success","status":"success","is_error":false}',
  '{"type":"turn.completed"}',
  'data: {"error":"overloaded"}',
];

export function randomProse(random: Random): string {
  return `${randomText(random)}\n${random.pick(ALARMING)}\n${randomText(random)}.`;
}

export interface Story {
  /** What the model said before each call, and what the call returned. */
  steps: { text: string; id: string; command: string; output: string; error: boolean }[];
  answer: string;
  tokens: { input: number; cached: number; output: number };
}

/** A conversation, in no program's words. */
export function randomStory(random: Random): Story {
  const steps = random.times(3, (index) => ({
    text: randomProse(random),
    id: `call-${index}`,
    command: randomText(random),
    output: randomProse(random),
    error: random.chance(0.3),
  }));
  const [fresh, cached, output] = [5000, 5000, 500].map(random.below);
  return { steps, answer: randomProse(random), tokens: { input: fresh + cached, cached, output } };
}

/** The transcript that the story must leave, without its usage. */
export function transcriptOf({ steps, answer }: Story): object[] {
  const events = steps.flatMap(({ text, id, command, output, error }) => [
    { kind: 'text', text },
    { kind: 'tool_call', id, input: { command } },
    { kind: 'tool_result', id, output, error },
  ]);
  return [...events, { kind: 'text', text: answer }];
}

/** Has an adapter run a session with no process: `start` stands in for the start of its program. */
export async function replay(kind: string, start: (spec: any) => object, more: object = {}) {
  const events = [];
  const scratch = tempFolder();
  const usages = [];
  const log: any = {
    write() {},
    writeTo: (name, line) => name === 'transcript' && events.push(JSON.parse(line)),
    mask: (text) => text,
  };
  const definition = {
    ...{ kind, name: kind, command: 'replayed', args: [], env: {}, idleTimeoutMs: 60_000 },
    ...{ model: null, baseUrl: null, apiKeyEnv: null, maxTurns: null, ...more },
  };
  const options: any = {
    assignment: { definition, model: null, prices: {}, cap: null },
    dialogue: {
      history: new History(scratch, []),
      prompt: async () => 'Work.',
      dropIfStuck: () => false,
    },
    mcp: {},
    permissions: { edit: true, run: true },
    timeoutMs: 60_000,
    quotedFiles: [],
    workdir: {
      ...{ folders: [], workingFolder: '/nowhere', env: { HOME: '/nowhere' } },
      processes: { start },
      ...{ scratch, state: null, recordFolders: [], keyNames: [] },
    },
  };
  const { outcome, notes } = await runSession(options, {
    log,
    signal: new AbortController().signal,
    reportUsage: (usage) => usages.push(usage),
  });
  const transcript = events.filter((event) => event.kind !== 'usage');
  return { outcome: outcome as any, notes, transcript, usages };
}

/** Those that would corrupt a job's spend: a budget can't be held to what is negative or no number. */
export function unsound(usages: any[]): object[] {
  const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
  const isPrice = (usd) => usd === null || (usd >= 0 && Number.isFinite(usd * 1e9));
  return usages.filter(
    ({ inputTokens, outputTokens, usd }) =>
      !(isCount(inputTokens) && isCount(outputTokens) && isPrice(usd)),
  );
}
