import path from 'node:path';
import type { Permissions } from '@helix/model';
import * as z from 'zod';
import type { Adapter, Conversation, Outcome, Variables } from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import { option, outcomeOfExit, type ProgramEnd, runProgram } from '../session/program.ts';
import { googleLogins, keepingKeys } from '../session/user-settings.ts';

const count = z.number().catch(0);
const counts = z.object({ input_tokens: count, output_tokens: count, cached: count });
const failure = z.object({ type: z.string().catch(''), message: z.string().catch('') });

const result = z.object({
  type: z.literal('result'),
  status: z.string(),
  error: failure.optional(),
  stats: counts.extend({ models: z.record(z.string(), counts).catch({}) }).optional(),
});

const geminiEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: z.string() }),
  z.object({
    type: z.literal('tool_use'),
    tool_id: z.string(),
    tool_name: z.string(),
    parameters: z.unknown(),
  }),
  z.object({
    type: z.literal('tool_result'),
    tool_id: z.string(),
    status: z.string(),
    output: z.string().optional(),
    error: failure.optional(),
  }),
  z.object({ type: z.literal('error'), message: z.string() }),
  result,
]);

const EDIT_TOOLS = ['write_file', 'replace'];
const RUN_TOOLS = ['run_shell_command'];
const DENIALS = ['tool_not_registered', 'policy_violation', 'path_not_in_workspace'];

/** A failed request makes it exit with the HTTP status, of which only the low byte is left. */
const HTTP_STATUSES = [400, 401, 402, 403, 404, 408, 429, 500, 502, 503, 504];
const EXIT_NO_LOGIN = 41;
const EXIT_BAD_SETTINGS = 52;

const SERVERS = ['GOOGLE_GEMINI_BASE_URL', 'GOOGLE_VERTEX_BASE_URL', 'CODE_ASSIST_ENDPOINT'];

export const gemini: Adapter = {
  npmPackage: '@google/gemini-cli',
  variables: {
    secret: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    plain: [
      'GEMINI_CLI_HOME',
      'GOOGLE_GEMINI_BASE_URL',
      'GOOGLE_GENAI_USE_VERTEXAI',
      'GOOGLE_APPLICATION_CREDENTIALS',
      'GOOGLE_CLOUD_PROJECT',
      'GOOGLE_CLOUD_LOCATION',
    ],
  },
  skillsFolder: '.agents/skills',
  hosts: ['*.googleapis.com'],
  state: (env) => ({
    folder: stateFolder(env),
    logins: ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json'],
    settings: { [path.join(stateFolder(env), 'settings.json')]: keepingKeys('security', 'model') },
    instructions: [
      'settings.json',
      'GEMINI.md',
      '.env',
      'extensions',
      'commands',
      'skills',
      'policies',
      'agents',
    ],
    readable: env.GOOGLE_GENAI_USE_VERTEXAI ? googleLogins(env) : [],
  }),
  loginFiles: (env) => [path.join(stateFolder(env), 'settings.json')],
  loginAdvice: 'Run "gemini" and sign in, or set GEMINI_API_KEY.',
  async run(conversation) {
    await conversation.workdir.addFile('.gemini/settings.json', settingsFor(conversation));
    const reader = new GeminiReader(conversation);
    const end = await runProgram(conversation, {
      argv: commandLine(conversation),
      env: {
        GEMINI_API_KEY: conversation.apiKey ?? undefined,
        // A repository's `.env` may set any variable that is not set, and so get the key.
        ...Object.fromEntries(SERVERS.map((name) => [name, conversation.workdir.env[name] ?? ''])),
        ...(conversation.agent.baseUrl !== null && {
          GOOGLE_GEMINI_BASE_URL: conversation.agent.baseUrl,
        }),
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        // It would start itself a second time, only to have a larger heap.
        GEMINI_CLI_NO_RELAUNCH: 'true',
      },
      onEvent: (event) => reader.take(event),
    });
    return reader.outcome(end);
  },
};

function stateFolder(env: Variables): string {
  return path.join(env.GEMINI_CLI_HOME ?? env.HOME ?? '', '.gemini');
}

function forbiddenTools({ edit, run }: Permissions): string[] {
  return [...(edit ? [] : EDIT_TOOLS), ...(run ? [] : RUN_TOOLS)];
}

/** These have no flags. A repository's own settings file takes their place. */
function settingsFor({ agent, permissions, workdir, apiKey }: Conversation): string {
  // Given another server, it no longer concludes from a key that the key is to be used.
  const hasServer = agent.baseUrl !== null || 'GOOGLE_GEMINI_BASE_URL' in workdir.env;
  const usesKey = apiKey !== null || (hasServer && 'GEMINI_API_KEY' in workdir.env);
  return JSON.stringify({
    // It waits 5 s before the first retry and twice as long before each next one.
    general: { maxAttempts: 2, enableAutoUpdate: false },
    // `input/` and `output/` are hidden from git, but not from the agent.
    context: { fileFiltering: { respectGitIgnore: false } },
    hooksConfig: { enabled: false },
    tools: { exclude: forbiddenTools(permissions) },
    ...(agent.maxTurns !== null && { model: { maxSessionTurns: agent.maxTurns } }),
    ...(usesKey && { security: { auth: { selectedType: 'gemini-api-key' } } }),
  });
}

function approvals({ edit, run }: Permissions): string[] {
  if (edit) return option('--approval-mode', run ? 'yolo' : 'auto_edit');
  return ['--approval-mode', 'default', ...(run ? ['--allowed-tools', ...RUN_TOOLS] : [])];
}

function commandLine({ agent, model, permissions, workdir }: Conversation): string[] {
  return [
    agent.command ?? 'gemini',
    ...['--output-format', 'stream-json', '--skip-trust'],
    ...['--extensions', 'none', '--allowed-mcp-server-names', 'helix'],
    ...approvals(permissions),
    ...workdir.folders.flatMap((folder) => option('--include-directories', folder)),
    ...option('--model', model),
    ...agent.args,
  ];
}

class GeminiReader {
  readonly #conversation: Conversation;
  #result: z.infer<typeof result> | null = null;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  take(line: unknown): boolean {
    const { transcript } = this.#conversation;
    const event = geminiEvent.safeParse(line).data;
    switch (event?.type) {
      case 'message':
        transcript.textPiece(event.content);
        break;
      case 'tool_use':
        transcript.toolCall(event.tool_id, event.tool_name, event.parameters);
        break;
      case 'tool_result': {
        const { tool_id: id, output, error } = event;
        transcript.toolResult(id, output ?? error?.message ?? '', event.status !== 'success');
        if (error && DENIALS.includes(error.type)) transcript.denied(id, 'tool');
        break;
      }
      case 'error':
        transcript.notice(event.message);
        break;
      case 'result':
        this.#takeResult(event);
        return true;
      case undefined:
    }
    return false;
  }

  outcome({ exit, clean, stderr }: ProgramEnd): Outcome {
    const answer = this.#conversation.transcript.endText();
    if (this.#result?.status === 'success' && clean) return { kind: 'done', answer };
    const code = exit.kind === 'exited' ? exit.code : null;
    const message = this.#result?.error?.message ?? stderr.split('\n').slice(-3).join(' ');
    if (code === EXIT_BAD_SETTINGS) return { kind: 'misconfigured', reason: message };
    const status =
      code === EXIT_NO_LOGIN ? 401 : (HTTP_STATUSES.find((http) => http % 256 === code) ?? null);
    if (status === null && !this.#result?.error) return outcomeOfExit(exit, stderr);
    return outcomeOfFailure({ status, message }, gemini.loginAdvice);
  }

  #takeResult(event: z.infer<typeof result>): void {
    this.#result = event;
    this.#conversation.transcript.endText();
    if (!event.stats) return;
    const parts: [string | null, z.infer<typeof counts>][] = Object.entries(event.stats.models);
    if (parts.length === 0) parts.push([null, event.stats]);
    const tokens = parts.map(([model, used]) => ({
      model,
      input: used.input_tokens,
      cachedInput: used.cached,
      output: used.output_tokens,
    }));
    this.#conversation.meter.read({ tokens, final: true });
  }
}
