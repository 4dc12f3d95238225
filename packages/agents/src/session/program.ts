import type { Exit } from '@helix/workspace';
import type { Conversation, Outcome } from './adapter.ts';
import { parseJson } from './json.ts';
import { LineReader, Tail } from './output-text.ts';
import { READ_USAGE_EVERY_MS, type RecordedUsage } from './recorded-usage.ts';

/** How long a program may take to exit once it has said its last word. */
export const LINGER_MS = 2000;

/** How a shell or a sandbox reports that SIGKILL or SIGTERM has ended the program. */
const KILLED = [137, 143];

export interface Invocation {
  argv: string[];
  env: Record<string, string | undefined>;
  /** Takes one line of output, parsed. Returns true for the event that ends the conversation. */
  onEvent: (event: unknown) => boolean;
  onStderrLine?: (line: string) => void;
  /** Default: the prompt. */
  input?: string;
  usage?: RecordedUsage;
}

export interface ProgramEnd {
  exit: Exit;
  /** It exited with 0, or had to be ended after its last event. */
  clean: boolean;
  /** The end of its standard error, where failures to start are told. */
  stderr: string;
}

/** Runs a program that takes a prompt on standard input and prints one JSON event a line. */
export async function runProgram(
  conversation: Conversation,
  { argv, env, onEvent, onStderrLine, input = conversation.prompt, usage }: Invocation,
): Promise<ProgramEnd> {
  const { workdir, transcript, meter } = conversation;
  const events = new LineReader(takeLine);
  const complaints = onStderrLine && new LineReader(onStderrLine);
  const stderr = new Tail();
  let linger: NodeJS.Timeout | undefined;

  function takeLine(line: string): void {
    const event = parseJson(line);
    if (event === undefined) {
      if (line.trim() !== '') transcript.diagnostics(`${line}\n`);
    } else if (onEvent(event)) {
      conversation.finished();
      linger ??= setTimeout(() => running.stop(), LINGER_MS);
    }
  }

  function readUsage(): void {
    if (!linger && usage?.readOnce()) meter.read({ tokens: usage.tokens, final: false });
  }

  const running = workdir.processes.start({
    argv,
    cwd: workdir.workingFolder,
    env: { ...workdir.env, ...withValues({ ...env, ...workdir.state?.env }) },
    input,
    signal: conversation.signal,
    onOutput(chunk, stream) {
      conversation.resetIdleTimer();
      readUsage();
      if (stream === 'stdout') return events.push(chunk);
      transcript.diagnostics(chunk);
      complaints?.push(chunk);
      stderr.push(chunk);
    },
  });
  const reading = usage && setInterval(readUsage, READ_USAGE_EVERY_MS);
  const exit = await running.exit;
  clearInterval(reading);
  readUsage();
  events.flush();
  complaints?.flush();
  clearTimeout(linger);
  const clean = exit.kind === 'exited' ? exit.code === 0 : exit.kind === 'stopped';
  return { exit, clean, stderr: stderr.text };
}

/** The outcome of a program that ended badly without saying why in an event. */
export function outcomeOfExit(exit: Exit, stderr: string): Outcome {
  const said = stderr === '' ? '.' : `: ${stderr.split('\n').slice(-5).join('\n')}`;
  switch (exit.kind) {
    case 'not-started':
      return notRunnable(`: ${exit.reason}`);
    case 'exited':
      if (exit.code === 126 || exit.code === 127) return notRunnable(said);
      if (KILLED.includes(exit.code))
        return { kind: 'interrupted', reason: `It was killed (exit code ${exit.code}).` };
      if (exit.code === 0) return { kind: 'failed', reason: `It ended without a result${said}` };
      return { kind: 'failed', reason: `It exited with code ${exit.code}${said}` };
    case 'signalled':
      return { kind: 'interrupted', reason: `It was ended by ${exit.signal}.` };
    case 'lost':
      return { kind: 'interrupted', reason: exit.reason };
    case 'stopped':
      return { kind: 'interrupted', reason: 'It was stopped.' };
    case 'timed-out':
      return { kind: 'timed-out' };
  }
}

function notRunnable(why: string): Outcome {
  const advice = 'Install it, or correct the agent\'s "command".';
  return { kind: 'misconfigured', reason: `Its program could not be started${why}\n${advice}` };
}

export function mcpFailure(cause: string): Outcome {
  return {
    kind: 'misconfigured',
    reason: `An MCP server could not be started or reached: ${cause}. Check its "mcp".`,
  };
}

/** A flag with its value, or nothing if there is no value. */
export function option(flag: string, value: string | number | null | undefined): string[] {
  return value === null || value === undefined || value === '' ? [] : [flag, String(value)];
}

/** The agent's shell line. Its `args` follow as arguments, and so are never read by the shell. */
export function shellCommand({ agent }: Conversation): string[] {
  const line = agent.command ?? '';
  if (agent.args.length === 0) return ['/bin/sh', '-c', line];
  return ['/bin/sh', '-c', `${line.trimEnd()} "$@"`, 'sh', ...agent.args];
}

export function withValues(env: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

/** What an MCP server inherits: the attempt's variables, without the agent's own keys. */
export function serverVariables({
  workdir: { env, keyNames },
}: Conversation): Record<string, string> {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !keyNames.includes(name)));
}
