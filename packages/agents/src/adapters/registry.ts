import type { AgentKind } from '@helix/model';
import type { Adapter } from '../session/adapter.ts';
import { acp } from './acp.ts';
import { claudeCode } from './claude-code.ts';
import { codex } from './codex.ts';
import { command } from './command.ts';
import { gemini } from './gemini.ts';
import { openai } from './openai.ts';

export const ADAPTERS: Record<AgentKind, Adapter> = {
  'claude-code': claudeCode,
  codex,
  gemini,
  acp,
  openai,
  command,
};
