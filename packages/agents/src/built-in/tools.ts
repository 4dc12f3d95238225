import { truncateMiddle } from '@helix/text';
import * as z from 'zod';
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import type { Permissions } from '@helix/model';
import { isMapping } from '@helix/project';
import { decodeText } from '@helix/text';
import type { Conversation } from '../session/adapter.ts';
import { OutsideError, resolveInside } from '../session/resolve-inside.ts';

/** All results stay in the model's context, which is small for a local one. */
export const RESULT_CHARACTERS = 24_000;
const MAX_FILE_BYTES = 16 * 1024 * 1024;
const DEFAULT_RUN_SECONDS = 300;

export interface ToolResult {
  kind: 'ok' | 'error' | 'denied';
  output: string;
}

interface Tool<Input = unknown> {
  description: string;
  needs: keyof Permissions | null;
  input: z.ZodType<Input>;
  /** What it throws is told to the model. */
  use(input: Input, conversation: Conversation): Promise<string>;
}

function tool<Input>(definition: Tool<Input>): Tool {
  return definition;
}

const TOOLS: Record<string, Tool> = {
  read: tool({
    description: 'Read a text file. For a long one, go on with offset, the first line to show.',
    needs: null,
    input: z.object({ path: z.string(), offset: z.int().min(1).optional() }),
    async use({ path: file, offset = 1 }, { workdir }) {
      const lines = decodeText(await readRegular(await resolveInside(file, workdir))).split('\n');
      const text = lines.slice(offset - 1).join('\n');
      if (text.length <= RESULT_CHARACTERS) return text;
      const shown = text.slice(0, RESULT_CHARACTERS);
      const next = offset + Math.max(1, shown.split('\n').length - 1);
      return `${shown}\n[Cut off. The file has ${lines.length} lines; go on at offset ${next}.]`;
    },
  }),
  list: tool({
    description: 'List a folder. The names of folders end in a slash.',
    needs: null,
    input: z.object({ path: z.string().optional() }),
    async use({ path: folder = '.' }, { workdir }) {
      const entries = await readdir(await resolveInside(folder, workdir), { withFileTypes: true });
      const names = entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : ''));
      return (
        truncateMiddle(names.sort().join('\n'), RESULT_CHARACTERS, '\n[...]\n') ||
        'The folder is empty.'
      );
    },
  }),
  write: tool({
    description: 'Create or replace a file, and any folders that it needs.',
    needs: 'edit',
    input: z.object({ path: z.string(), content: z.string() }),
    async use({ path: file, content }, { workdir }) {
      const target = await resolveInside(file, workdir);
      await mkdir(path.dirname(target), { recursive: true });
      await writeFile(target, content);
      return `Wrote ${file}.`;
    },
  }),
  edit: tool({
    description: 'Replace a piece of text that occurs exactly once in a file.',
    needs: 'edit',
    input: z.object({ path: z.string(), old_text: z.string().min(1), new_text: z.string() }),
    async use({ path: file, old_text: oldText, new_text: newText }, { workdir }) {
      const target = await resolveInside(file, workdir);
      await writeFile(target, replaceOnce(await readRegular(target), oldText, newText));
      return `Edited ${file}.`;
    },
  }),
  run: tool({
    description: `Run a shell command in the working folder, for ${DEFAULT_RUN_SECONDS} seconds unless told otherwise.`,
    needs: 'run',
    input: z.object({ command: z.string(), seconds: z.number().min(1).max(86_400).optional() }),
    use: ({ command, seconds = DEFAULT_RUN_SECONDS }, conversation) =>
      runShell(command, seconds, conversation),
  }),
};

/** The allowed tools, as a chat completions request lists them. */
export function describeTools(permissions: Permissions): object[] {
  return Object.entries(TOOLS)
    .filter(([, { needs }]) => needs === null || permissions[needs])
    .map(([name, { description, input }]) => {
      const { properties, required = [] } = z.toJSONSchema(input);
      const parameters = { type: 'object', properties, required };
      return { type: 'function', function: { name, description, parameters } };
    });
}

export async function callTool(
  name: string,
  input: unknown,
  conversation: Conversation,
): Promise<ToolResult> {
  const called = Object.hasOwn(TOOLS, name) ? TOOLS[name] : undefined;
  if (!called) return { kind: 'error', output: `There is no tool named ${name}.` };
  if (called.needs && !conversation.permissions[called.needs]) {
    return { kind: 'denied', output: `This phase does not allow ${name}.` };
  }
  const parsed = called.input.safeParse(withoutNulls(input));
  if (!parsed.success) return { kind: 'error', output: z.prettifyError(parsed.error) };
  try {
    return { kind: 'ok', output: await called.use(parsed.data, conversation) };
  } catch (error) {
    const kind = error instanceof OutsideError ? 'denied' : 'error';
    return { kind, output: (error as Error).message };
  }
}

/** Many models write null for an option that they don't want. */
function withoutNulls(input: unknown): unknown {
  if (!isMapping(input)) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

/** Reading a pipe or a device would never end. */
async function readRegular(file: string): Promise<Buffer> {
  const found = await stat(file);
  if (!found.isFile()) throw new Error('That is not a file.');
  if (found.size > MAX_FILE_BYTES) throw new Error(`The file has ${found.size} bytes: too many.`);
  return readFile(file);
}

/** Works on bytes, so that the rest of the file stays as it was saved. */
function replaceOnce(bytes: Buffer, oldText: string, newText: string): Buffer {
  const ending = bytes.includes('\r\n') ? '\r\n' : '\n';
  const asSaved = (text: string): Buffer => Buffer.from(text.replace(/\r?\n/g, ending));
  const wanted = bytes.includes(asSaved(oldText)) ? asSaved(oldText) : Buffer.from(oldText);
  const start = bytes.indexOf(wanted);
  if (start < 0) throw new Error('old_text is not in the file.');
  if (bytes.includes(wanted, start + 1)) throw new Error('old_text occurs more than once.');
  const rest = bytes.subarray(start + wanted.length);
  return Buffer.concat([bytes.subarray(0, start), asSaved(newText), rest]);
}

async function runShell(
  command: string,
  seconds: number,
  conversation: Conversation,
): Promise<string> {
  const { agent, workdir, signal } = conversation;
  const decoder = new StringDecoder('utf8');
  let output = '';
  const exit = await workdir.processes.start({
    argv: ['/bin/sh', '-c', command],
    cwd: workdir.workingFolder,
    env: Object.fromEntries(
      Object.entries(workdir.env).filter(([name]) => name !== agent.apiKeyEnv),
    ),
    timeoutMs: seconds * 1000,
    signal,
    onOutput(chunk) {
      conversation.resetIdleTimer();
      output = truncateMiddle(output + decoder.write(chunk), RESULT_CHARACTERS, '\n[...]\n');
    },
  }).exit;
  if (exit.kind === 'exited' && exit.code === 0) return output || 'It printed nothing.';
  const end = exit.kind === 'exited' ? `exit code ${exit.code}` : exit.kind;
  throw new Error(`${output}\n[The command failed: ${end}]`);
}
