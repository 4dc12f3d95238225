import { StringDecoder } from 'node:string_decoder';
import type { Adapter, Conversation, Outcome } from '../session/adapter.ts';
import { estimateTokens } from '../session/meter.ts';
import { Tail } from '../session/output-text.ts';
import { outcomeOfExit, shellCommand, withValues } from '../session/program.ts';

/** Past this an answer is only logged, so that a runaway program can't fill the worker's memory. */
const ANSWER_CHARACTERS = 8 * 1024 * 1024;
const READING_INTERVAL_MS = 1000;

/** Any program: the prompt on standard input, the answer on standard output, and exit code 0. */
export const command: Adapter = {
  loginAdvice: 'Name the variable with its key in "api_key_env".',
  run,
};

async function run(conversation: Conversation): Promise<Outcome> {
  const { workdir, prompt, transcript, meter } = conversation;
  const decoder = new StringDecoder('utf8');
  const stderr = new Tail();
  let characters = 0;
  let charactersRead = 0;

  function read(final: boolean): void {
    charactersRead = characters;
    meter.read({ tokens: [estimateTokens(prompt.length, characters)], final });
  }

  read(false);
  const readings = setInterval(() => {
    if (characters > charactersRead) read(false);
  }, READING_INTERVAL_MS);
  const exit = await workdir.processes.start({
    argv: shellCommand(conversation),
    cwd: workdir.workingFolder,
    env: withValues({ ...workdir.env, HELIX_MODEL: conversation.model ?? undefined }),
    input: prompt,
    signal: conversation.signal,
    onOutput(chunk, stream) {
      conversation.resetIdleTimer();
      if (stream === 'stderr') {
        stderr.push(chunk);
        transcript.diagnostics(chunk);
        return;
      }
      const piece = decoder.write(chunk);
      if (characters < ANSWER_CHARACTERS) transcript.textPiece(piece);
      else transcript.diagnostics(piece);
      characters += piece.length;
    },
  }).exit;
  clearInterval(readings);
  read(exit.kind === 'exited');

  const answer = transcript.endText();
  if (exit.kind === 'exited' && exit.code === 0) return { kind: 'done', answer };
  return outcomeOfExit(exit, stderr.text);
}
