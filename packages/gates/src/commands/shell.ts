import type { Exit, ProcessSpec } from '@helix/workspace';
import type { GateInput, Shell } from '../gate-input.ts';

export interface Run {
  exit: Exclude<Exit, { kind: 'stopped' | 'lost' }>;
  /** Both streams, as they came. */
  output: string;
  /** The output was too long, and its start was dropped. */
  cut: boolean;
  timeoutMs: number;
}

const KEPT_BYTES = 32 * 1024 * 1024;

/** Runs a shell line, and writes it and its output to the log. */
export function runShell(
  line: string,
  shell: Shell,
  input: Pick<GateInput, 'log' | 'phase'>,
  timeoutSeconds?: number,
): Promise<Run> {
  input.log(`$ ${line.trim()}\n`);
  const timeoutMs = timeoutSeconds ? timeoutSeconds * 1000 : input.phase.timeoutMs;
  const onOutput = (chunk: Buffer): void => input.log(chunk);
  return runProgram({ argv: ['/bin/sh', '-c', line], timeoutMs, onOutput }, shell);
}

/** Throws if the task was stopped or contact was lost, since that says nothing about the work. */
export async function runProgram(
  spec: Pick<ProcessSpec, 'argv' | 'input' | 'onOutput'> & { timeoutMs: number },
  { processes, folder, env }: Shell,
): Promise<Run> {
  const chunks: Buffer[] = [];
  let [total, kept, dropped] = [0, 0, 0];
  const onOutput: ProcessSpec['onOutput'] = (chunk, stream) => {
    spec.onOutput?.(chunk, stream);
    chunks.push(chunk);
    total += chunk.length;
    kept += chunk.length;
    if (kept > 2 * KEPT_BYTES) {
      for (dropped = 0; kept > KEPT_BYTES; dropped += 1) kept -= chunks[dropped]?.length ?? 0;
      chunks.splice(0, dropped);
    }
  };
  const exit = await processes.start({ ...spec, cwd: folder, env, onOutput }).exit;
  if (exit.kind === 'stopped') throw new Error('The gate was stopped.');
  if (exit.kind === 'lost') throw new Error(exit.reason);
  const output = Buffer.concat(chunks).toString();
  return { exit, output, cut: kept < total, timeoutMs: spec.timeoutMs };
}

/** Completes "The command …". */
export function endingOf({ exit, timeoutMs }: Run): string {
  switch (exit.kind) {
    case 'exited':
      return `exited with code ${exit.code}`;
    case 'signalled':
      return `was ended by ${exit.signal}`;
    case 'timed-out':
      return `timed out after ${timeoutMs / 1000} s`;
    case 'not-started':
      return `could not be started: ${exit.reason}`;
  }
}
