import { writeFileSync } from 'node:fs';
import path from 'node:path';
import {
  type AgentWork,
  MAX_MESSAGE_CHARACTERS,
  type McpServer,
  QUESTIONS_VARIABLE,
} from '@helix/model';
import { truncate } from '@helix/text';
import { helixCommandFolder, readPlainFile } from '@helix/workspace';
import { parseJson } from '../session/json.ts';
import type { Attempt } from './work.ts';

const MAX_QUESTIONS = 10;
const MAX_BYTES = 1024 * 1024;

/** One whose answer is all that is wanted, such as a reviewer, has nobody to ask. */
export function mayAsk({ answerFile, chat }: AgentWork): boolean {
  return answerFile === null && !chat;
}

/** The file in which `helix ask` leaves an attempt's questions. */
export class Questions {
  readonly env: Record<string, string>;
  /** The same command as a tool. */
  readonly server: McpServer;
  readonly #file: string;

  constructor({ task, context }: Attempt, folder: string) {
    this.#file = path.join(folder, 'questions.jsonl');
    this.env = { [QUESTIONS_VARIABLE]: this.#file };
    const command = path.join(helixCommandFolder(context.cache), 'helix');
    this.server = { command, args: ['ask', '--mcp'], env: this.env };
    // The agent of an attempt that was cut off believes that it has asked these.
    const open = task.draft?.questions ?? [];
    writeFileSync(this.#file, open.map((text) => `${JSON.stringify(text)}\n`).join(''));
  }

  read(): string[] {
    const lines = String(readPlainFile(this.#file, MAX_BYTES) ?? '').split('\n');
    const texts = lines.map(parseJson).filter((text) => typeof text === 'string');
    return [...new Set(texts)]
      .slice(0, MAX_QUESTIONS)
      .map((text) => truncate(text, MAX_MESSAGE_CHARACTERS));
  }
}
