// The `helix lab` commands that are steps. Each goes to the phase-runner through the socket of the
// phase's lease.
import { readFile } from 'node:fs/promises';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import type { CommandReply } from '@helix/instruments';
import { parseStepCommand, STEP_SCHEMAS, type StepOptions } from '@helix/project';
import type { Command } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { printDocument, printJson, warn } from '../terminal/output.ts';

const TRY = {
  summary: "Rehearse the phase's demo, output/steps.yaml or output/demo.sh",
  usage: '',
};

/** The steps' own schemas read their words, so the command-line parser only passes them on. */
export function defineSteps(lab: Command): void {
  for (const [action, { usage, summary }] of Object.entries({ ...STEP_SCHEMAS, try: TRY })) {
    lab
      .command(action)
      .description(summary)
      .argument('[words...]')
      .usage(usage)
      .allowUnknownOption()
      .action((words: string[], options: { json?: boolean }) =>
        sendStep([action, ...words], options),
      );
  }
}

async function sendStep(argv: string[], { json }: { json?: boolean }): Promise<void> {
  const socket = process.env.HELIX_LAB_SOCKET;
  if (!socket) {
    throw new CliError(
      EXIT.usage,
      `\`helix lab ${argv[0]}\` works inside a phase that has a bench. Give the phase "tools".`,
    );
  }
  const image = argv[0] === 'flash' ? await readImage(argv) : undefined;
  const reply = await text(net.connect(socket).end(JSON.stringify({ argv, image }))).catch(
    () => '',
  );
  if (reply === '') throw new CliError(EXIT.environment, 'The lease on the bench has ended.');
  const { code, stdout, stderr } = JSON.parse(reply) as CommandReply;
  if (json) printJson({ passed: code === 0, output: stdout, detail: stderr, exit_code: code });
  else printDocument(stdout);
  if (stderr) warn(stderr);
  process.exitCode = code;
}

/** The file is read with the caller's rights, and so inside its sandbox. */
async function readImage(argv: string[]): Promise<string> {
  const parsed = parseStepCommand(argv);
  if ('error' in parsed) throw new CliError(EXIT.usage, parsed.error);
  const { file } = parsed.step.options as StepOptions['flash'];
  return readFile(file, 'base64').catch(() => {
    throw new CliError(EXIT.usage, `There is no file ${file} to flash.`);
  });
}
