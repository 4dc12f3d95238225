import { StringDecoder } from 'node:string_decoder';
import type { Adapter, Conversation, Outcome } from '../session/adapter.ts';
import { Tail } from '../session/output-text.ts';
import { outcomeOfExit, shellCommand, withValues } from '../session/program.ts';
import { USAGE_FILE_VARIABLE } from '../session/usage-file.ts';
import { CommandUsage } from './command-usage.ts';

/** Past this an answer is only logged, so that a runaway program can't fill the worker's memory. */
const ANSWER_CHARACTERS = 8 * 1024 * 1024;
const ESTIMATE_EVERY_MS = 1000;
/** No event of the program says when to look for a reply. */
const READ_REPLIES_EVERY_MS = 100;

/** Any program: the prompt on standard input, the answer on standard output, and exit code 0. */
export const command: Adapter = {
  loginAdvice: 'Name the variable with its key in "api_key_env".',
  run,
};

async function run(conversation: Conversation): Promise<Outcome> {
  const { workdir, prompt, transcript } = conversation;
  const decoder = new StringDecoder('utf8');
  const stderr = new Tail();
  const usage = new CommandUsage(conversation);
  let characters = 0;

  usage.estimate(0);
  const running = workdir.processes.start({
    argv: shellCommand(conversation),
    cwd: workdir.workingFolder,
    env: withValues({
      ...workdir.env,
      HELIX_MODEL: conversation.model ?? undefined,
      [USAGE_FILE_VARIABLE]: usage.file.path,
    }),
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
  });
  const timers = [
    setInterval(() => usage.estimate(characters), ESTIMATE_EVERY_MS),
    setInterval(() => {
      // Many a program prints nothing until it is done.
      if (usage.readRepliesOnce()) conversation.resetIdleTimer();
      if (usage.file.problem !== null) running.stop();
    }, READ_REPLIES_EVERY_MS),
  ];
  const exit = await running.exit;
  timers.forEach(clearInterval);
  usage.finish(characters, exit.kind === 'exited');

  const answer = transcript.endText();
  if (usage.file.problem !== null) return unreadableUsage(usage.file.problem);
  if (exit.kind === 'exited' && exit.code === 0) return { kind: 'done', answer };
  return outcomeOfExit(exit, stderr.text);
}

function unreadableUsage(problem: string): Outcome {
  return {
    kind: 'misconfigured',
    reason:
      `What it wrote to ${USAGE_FILE_VARIABLE} can't be counted, so no budget would hold it. ${problem} ` +
      'Have it append a line such as {"input_tokens": 9000, "output_tokens": 300} for each reply.',
  };
}
