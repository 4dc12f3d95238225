import type { AgentKind } from '@helix/model';
import type { Adapter } from './adapter.ts';
import { acp } from './adapters/acp.ts';
import { claudeCode } from './adapters/claude-code.ts';
import { codex } from './adapters/codex.ts';
import { command } from './adapters/command.ts';
import { gemini } from './adapters/gemini.ts';
import { openai } from './adapters/openai.ts';

export const ADAPTERS: Record<AgentKind, Adapter> = {
  'claude-code': claudeCode,
  codex,
  gemini,
  acp,
  openai,
  command,
};
