import path from 'node:path';
import type { Permissions } from '@helix/model';
import { isMapping, type Mapping } from '@helix/project';
import {
  type Adapter,
  type Conversation,
  type Outcome,
  REQUEST_RETRIES,
  type Variables,
} from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import type { Tokens } from '../session/meter.ts';
import {
  option,
  outcomeOfExit,
  type ProgramEnd,
  runProgram,
  withValues,
} from '../session/program.ts';
import { googleLogins, keepingKeys, onlyKeys, readSettings } from '../session/user-settings.ts';
import {
  claudeEvent,
  type ClaudeMessage,
  type ClaudeResult,
  type ClaudeUsage,
} from './claude-events.ts';

const READ_TOOLS = ['Read', 'Glob', 'Grep', 'WebFetch', 'WebSearch', 'Skill'];
const EDIT_TOOLS = ['Edit', 'Write', 'NotebookEdit'];
const RUN_TOOLS = ['Bash', 'Monitor'];

const STATUS_BY_ERROR: Record<string, number> = {
  authentication_failed: 401,
  billing_error: 402,
  model_not_found: 404,
  rate_limit: 429,
  server_error: 500,
  overloaded: 529,
};

const PROVIDERS = ['CLAUDE_CODE_USE_BEDROCK', 'CLAUDE_CODE_USE_VERTEX', 'CLAUDE_CODE_USE_FOUNDRY'];
const SERVERS = ['', 'BEDROCK_', 'VERTEX_', 'FOUNDRY_'].map((it) => `ANTHROPIC_${it}BASE_URL`);
const MODELS = ['', 'SMALL_FAST_', 'DEFAULT_OPUS_', 'DEFAULT_SONNET_', 'DEFAULT_HAIKU_'].map(
  (it) => `ANTHROPIC_${it}MODEL`,
);
const AWS = [
  ...['AWS_REGION', 'AWS_DEFAULT_REGION', 'AWS_PROFILE', 'CLAUDE_CODE_SKIP_BEDROCK_AUTH'],
  ...[
    'AWS_ACCESS_KEY_ID',
    'AWS_SECRET_ACCESS_KEY',
    'AWS_SESSION_TOKEN',
    'AWS_BEARER_TOKEN_BEDROCK',
  ],
];
const GOOGLE = [
  'CLOUD_ML_REGION',
  'ANTHROPIC_VERTEX_PROJECT_ID',
  'GOOGLE_APPLICATION_CREDENTIALS',
  'GOOGLE_CLOUD_PROJECT',
  'CLAUDE_CODE_SKIP_VERTEX_AUTH',
];
const AZURE = ['ANTHROPIC_FOUNDRY_RESOURCE', 'ANTHROPIC_FOUNDRY_API_KEY'];
/** A repository's settings beat the program's variables, and these decide who gets the key. */
const ROUTING = [
  ...SERVERS,
  ...PROVIDERS,
  'HTTP_PROXY',
  'HTTPS_PROXY',
  'http_proxy',
  'https_proxy',
];
/** With no key at all, it would send the subscription's token to the project's server. */
const NO_KEY = 'none';

export const claudeCode: Adapter = {
  npmPackage: '@anthropic-ai/claude-code',
  variables: {
    secret: [
      ...[
        'ANTHROPIC_API_KEY',
        'ANTHROPIC_AUTH_TOKEN',
        'CLAUDE_CODE_OAUTH_TOKEN',
        'ANTHROPIC_CUSTOM_HEADERS',
      ],
    ],
    plain: [...SERVERS, ...PROVIDERS, ...MODELS, 'CLAUDE_CONFIG_DIR'],
    ofProvider: (env) => [
      ...(env.CLAUDE_CODE_USE_BEDROCK ? AWS : []),
      ...(env.CLAUDE_CODE_USE_VERTEX ? GOOGLE : []),
      ...(env.CLAUDE_CODE_USE_FOUNDRY ? AZURE : []),
    ],
  },
  settingsEnv(env) {
    const given = userSettings(env).env;
    return Object.fromEntries(
      Object.entries(isMapping(given) ? given : {}).map(([name, value]) => [name, String(value)]),
    );
  },
  hosts: ['api.anthropic.com', 'console.anthropic.com', 'platform.claude.com', 'claude.ai'],
  skillsFolder: '.claude/skills',
  state: (env) => ({
    folder: stateFolder(env),
    logins: ['.credentials.json'],
    settings: {
      [settingsFile(env)]: keepingKeys(
        'oauthAccount',
        'userID',
        'primaryApiKey',
        'hasCompletedOnboarding',
      ),
    },
    instructions: [
      'settings.json',
      'settings.local.json',
      'CLAUDE.md',
      'rules',
      'agents',
      'commands',
      'skills',
      'hooks',
      'plugins',
    ],
    readable: [
      ...(env.CLAUDE_CODE_USE_BEDROCK ? [path.join(env.HOME ?? '', '.aws')] : []),
      ...(env.CLAUDE_CODE_USE_VERTEX ? googleLogins(env) : []),
    ],
  }),
  // On macOS the login itself is in the keychain, and only the settings file shows.
  loginFiles: (env) => [
    process.platform === 'darwin'
      ? settingsFile(env)
      : path.join(stateFolder(env), '.credentials.json'),
  ],
  loginAdvice: 'Run "claude" and sign in, or set ANTHROPIC_API_KEY.',
  async run(conversation) {
    const reader = new ClaudeReader(conversation);
    const end = await runProgram(conversation, {
      argv: commandLine(conversation),
      env: {
        ...serverVariables(conversation),
        CLAUDE_CODE_MAX_RETRIES: String(REQUEST_RETRIES),
        // Work in the background would go on after the result, when the program is ended.
        CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
        DISABLE_AUTOUPDATER: '1',
        ...conversation.agent.env,
      },
      onEvent: (event) => reader.take(event),
    });
    return reader.outcome(end);
  },
};

function stateFolder(env: Variables): string {
  return env.CLAUDE_CONFIG_DIR ?? path.join(env.HOME ?? '', '.claude');
}

function settingsFile(env: Variables): string {
  return path.join(env.CLAUDE_CONFIG_DIR ?? env.HOME ?? '', '.claude.json');
}

function userSettings(env: Variables): Mapping {
  return readSettings(path.join(stateFolder(env), 'settings.json'));
}

function serverVariables({ agent, apiKey, workdir: { env } }: Conversation): Variables {
  if (agent.baseUrl === null) return { ANTHROPIC_API_KEY: apiKey ?? undefined };
  const hasKey = env.ANTHROPIC_API_KEY || env.ANTHROPIC_AUTH_TOKEN;
  return {
    ...Object.fromEntries(PROVIDERS.map((name) => [name, ''])),
    ANTHROPIC_BASE_URL: agent.baseUrl,
    ANTHROPIC_API_KEY: apiKey ?? (hasKey ? undefined : NO_KEY),
    CLAUDE_CODE_OAUTH_TOKEN: '',
  };
}

/** These beat every file of settings. Of the user's own, only what a login needs is taken. */
function settingsFor(conversation: Conversation): string {
  const { agent, workdir, quotedFiles, apiKey } = conversation;
  const chosen: Variables = { ...workdir.env, ...withValues(serverVariables(conversation)) };
  // Other users can read a command line, and a sandbox with a narrowed network sets its own proxy.
  const pinned = ROUTING.filter(
    (name) => !(/proxy/i.test(name) && (workdir.isProxied || chosen[name]?.includes('@'))),
  );
  const usesOwnLogin = agent.baseUrl === null && apiKey === null;
  return JSON.stringify({
    ...onlyKeys(
      userSettings(workdir.env),
      usesOwnLogin ? ['model', 'apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport'] : [],
    ),
    claudeMdExcludes: quotedFiles,
    env: Object.fromEntries(
      pinned.map((name) => [
        name,
        chosen[name] ?? chosen[name.toUpperCase()] ?? chosen[name.toLowerCase()] ?? '',
      ]),
    ),
  });
}

function forbiddenTools({ edit, run }: Permissions): string[] {
  return [...(edit ? [] : EDIT_TOOLS), ...(run ? [] : RUN_TOOLS)];
}

/** `bypassPermissions` is refused for root, so the tools are allowed by name. */
function commandLine(conversation: Conversation): string[] {
  const { agent, model, permissions, cap, workdir } = conversation;
  const forbidden = forbiddenTools(permissions);
  const allowed = [...READ_TOOLS, ...EDIT_TOOLS, ...RUN_TOOLS].filter(
    (tool) => !forbidden.includes(tool),
  );
  return [
    agent.command ?? 'claude',
    ...['--print', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
    ...(conversation.chat ? ['--include-partial-messages'] : []),
    ...option('--permission-mode', permissions.edit ? 'acceptEdits' : 'dontAsk'),
    ...option('--allowedTools', allowed.join(',')),
    ...option('--disallowedTools', forbidden.join(',')),
    ...workdir.folders.flatMap((folder) => option('--add-dir', folder)),
    ...['--setting-sources', 'project,local', '--strict-mcp-config'],
    ...option('--settings', settingsFor(conversation)),
    ...option('--model', model),
    ...option('--max-turns', agent.maxTurns),
    ...option('--max-budget-usd', cap?.usd),
    ...agent.args,
  ];
}

class ClaudeReader {
  readonly #conversation: Conversation;
  /** By message: each block of a message is an event of its own, and repeats the usage. */
  readonly #tokens = new Map<string, Tokens>();
  #result: ClaudeResult | null = null;
  #apiError: string | null = null;
  #limit: { until: number | null } | null = null;
  #retryDelayMs = 0;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  take(line: unknown): boolean {
    const event = claudeEvent.safeParse(line).data;
    switch (event?.type) {
      case 'assistant':
      case 'user':
        this.#takeMessage(event);
        break;
      case 'stream_event':
        this.#conversation.transcript.textPiece(event.event.delta.text);
        break;
      case 'system':
        this.#retryDelayMs = event.retry_delay_ms;
        this.#conversation.transcript.notice(`A request failed (${event.error}). Trying again.`);
        break;
      case 'rate_limit_event': {
        const { status, resetsAt } = event.rate_limit_info;
        this.#limit = status === 'rejected' ? { until: resetsAt ? resetsAt * 1000 : null } : null;
        break;
      }
      case 'result':
        this.#takeResult(event);
        return true;
      case undefined:
    }
    return false;
  }

  outcome({ exit, clean, stderr }: ProgramEnd): Outcome {
    const result = this.#result;
    if (result?.subtype === 'error_max_budget_usd') {
      // The budget is checked after each reply, the last one included.
      if (result.stop_reason !== 'end_turn') return { kind: 'capped' };
      return { kind: 'done', answer: this.#conversation.transcript.endText() };
    }
    if (result && !isSuccess(result)) return this.#failure(result);
    if (result && clean) return { kind: 'done', answer: result.result };
    if (this.#limit) return { kind: 'throttled', reason: 'Its limit is reached.', ...this.#limit };
    return outcomeOfExit(exit, stderr);
  }

  #failure(result: ClaudeResult): Outcome {
    const message = result.result || result.errors.join('; ') || result.subtype;
    const status =
      result.api_error_status ??
      STATUS_BY_ERROR[this.#apiError ?? ''] ??
      (this.#limit ? 429 : null);
    // Without one of these signs the text may be the model's own.
    if (status === null && this.#apiError === null && result.terminal_reason !== 'api_error') {
      return { kind: 'failed', reason: message };
    }
    const backOff = this.#retryDelayMs > 0 ? Date.now() + this.#retryDelayMs : null;
    const until = this.#limit?.until ?? backOff;
    return outcomeOfFailure({ status, message, until }, claudeCode.loginAdvice);
  }

  #takeMessage({ type, error, message }: ClaudeMessage): void {
    const { transcript, meter, permissions } = this.#conversation;
    if (type === 'assistant') this.#apiError = error ?? null;
    if (type === 'assistant' && !error) this.#retryDelayMs = 0;
    if (message.usage && !error) {
      const id = message.id ?? String(this.#tokens.size);
      this.#tokens.set(id, tokensOf(message.model ?? null, message.usage));
      meter.read({ tokens: [...this.#tokens.values()], final: false });
    }
    for (const block of message.content) {
      if (block?.type === 'text' && type === 'assistant') transcript.text(block.text);
      if (block?.type === 'tool_use') transcript.toolCall(block.id, block.name, block.input);
      if (block?.type !== 'tool_result') continue;
      const { tool_use_id: id, content, is_error: failed } = block;
      const output =
        typeof content === 'string' ? content : content.map((part) => part?.text).join('\n');
      transcript.toolResult(id, output, failed);
      // A forbidden tool is unknown to Claude Code, and so is not among its denials.
      const name = transcript.toolName(id) ?? '';
      if (failed && forbiddenTools(permissions).includes(name)) transcript.denied(id, name);
    }
  }

  #takeResult(result: ClaudeResult): void {
    const { transcript, meter } = this.#conversation;
    this.#result = result;
    for (const denial of result.permission_denials) {
      transcript.denied(denial.tool_use_id, denial.tool_name);
    }
    if (transcript.endText() === '') transcript.text(result.result);
    // `usage` leaves out what subagents used; `modelUsage` has it.
    const tokens: Tokens[] = Object.entries(result.modelUsage).map(([model, used]) => ({
      model,
      input: used.inputTokens + used.cacheReadInputTokens + used.cacheCreationInputTokens,
      cachedInput: used.cacheReadInputTokens,
      output: used.outputTokens,
    }));
    if (tokens.length === 0 && result.usage) tokens.push(tokensOf(null, result.usage));
    meter.read({ tokens, usd: result.total_cost_usd, final: true });
  }
}

/** A request that failed still has the subtype `success`. */
function isSuccess({
  subtype,
  is_error: isError,
  api_error_status: status,
}: ClaudeResult): boolean {
  return subtype === 'success' && !(isError ?? status !== null);
}

function tokensOf(model: string | null, usage: ClaudeUsage): Tokens {
  return {
    model,
    // Its own figure comes only with the result. One that times out must still draw on the budget.
    family: /claude-[a-z]+/.exec(model ?? '')?.[0],
    input: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
    cachedInput: usage.cache_read_input_tokens,
    output: usage.output_tokens,
  };
}
