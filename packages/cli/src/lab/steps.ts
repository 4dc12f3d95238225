// The `helix lab` commands that are steps. In a phase, each goes to the phase-runner through the socket
// of its lease. A person's goes through the API to the bench that they have reserved.
import { readFile } from 'node:fs/promises';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import type { CommandReply } from '@helix/instruments';
import { fileOf, parseStepCommand, STEP_SCHEMAS } from '@helix/project';
import type { Command } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { openSession } from '../session.ts';
import { printDocument, printJson, warn } from '../terminal/output.ts';
import { type ByHandOptions, chooseReserved, offerReservation } from './reservations.ts';

const TRY = {
  summary: "Rehearse the phase's demo, output/steps.yaml or output/demo.sh",
  usage: '',
};

/** The steps' own schemas read their words, so the command-line parser only passes them on. */
export function defineSteps(lab: Command): void {
  for (const [action, { usage, summary }] of Object.entries({ ...STEP_SCHEMAS, try: TRY })) {
    offerReservation(lab.command(action))
      .description(summary)
      .option('--bench <name>', 'a bench that you have reserved (default: your only one)')
      .argument('[words...]')
      .usage(usage)
      .allowUnknownOption()
      .action((words: string[], options: ByHandOptions) => sendStep([action, ...words], options));
  }
}

async function sendStep(argv: string[], options: ByHandOptions): Promise<void> {
  const socket = process.env.HELIX_LAB_SOCKET;
  if (argv[0] === 'try' && !socket) {
    throw new CliError(EXIT.usage, '`helix lab try` works inside a phase that has a bench.');
  }
  if (socket && options.bench !== undefined) {
    throw new CliError(
      EXIT.usage,
      'A phase uses its own bench. If it has several, choose with --on.',
    );
  }
  const file = argv[0] === 'try' ? undefined : await readNamedFile(argv);
  const { code, stdout, stderr } = await (socket
    ? askLease(socket, argv, file)
    : askApi(options, argv, file));
  const { json } = options;
  if (json) printJson({ passed: code === 0, output: stdout, detail: stderr, exit_code: code });
  else printDocument(stdout);
  if (stderr) warn(stderr);
  process.exitCode = code;
}

async function askLease(socket: string, argv: string[], image?: string): Promise<CommandReply> {
  const reply = await text(net.connect(socket).end(JSON.stringify({ argv, image }))).catch(
    () => '',
  );
  if (reply === '') throw new CliError(EXIT.environment, 'The lease on the bench has ended.');
  return JSON.parse(reply) as CommandReply;
}

async function askApi(
  options: ByHandOptions,
  argv: string[],
  file?: string,
): Promise<CommandReply> {
  const { client } = await openSession();
  const { bench, by } = await chooseReserved(client, options);
  return client.benchStep(bench, { by, argv, file });
}

/** The file is read with the caller's rights, and so inside its sandbox. */
async function readNamedFile(argv: string[]): Promise<string | undefined> {
  const parsed = parseStepCommand(argv);
  if ('error' in parsed) throw new CliError(EXIT.usage, parsed.error);
  const file = fileOf(parsed.step);
  if (file === undefined) return undefined;
  return readFile(file, 'base64').catch(() => {
    throw new CliError(EXIT.usage, `There is no file ${file}.`);
  });
}
