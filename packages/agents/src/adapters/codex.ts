import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Permissions } from '@helix/model';
import { isMapping, type Mapping } from '@helix/project';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import {
  type Adapter,
  type Conversation,
  type Outcome,
  REQUEST_RETRIES,
  type Variables,
} from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import { option, outcomeOfExit, type ProgramEnd, runProgram } from '../session/program.ts';
import { onlyKeys, readSettings } from '../session/user-settings.ts';

const item = z.object({
  id: z.string(),
  type: z.string(),
  status: z.string().optional(),
  text: z.string().optional(),
  message: z.string().optional(),
  command: z.string().optional(),
  aggregated_output: z.string().optional(),
  changes: z.array(z.object({ path: z.string() })).optional(),
  tool: z.string().optional(),
  arguments: z.unknown().optional(),
  query: z.string().optional(),
});

const count = z.number().catch(0);

const codexEvent = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['item.started', 'item.completed']), item }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z
      .object({ input_tokens: count, cached_input_tokens: count, output_tokens: count })
      .optional(),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({ type: z.literal('error'), message: z.string() }),
]);

/** What the operating system says to a command that Codex's own sandbox has stopped. */
const SANDBOX_REFUSAL = /Read-only file system|Operation not permitted/;

/** A call that Codex refuses itself makes no event, only this line on standard error. */
const REFUSED_CALL = /tools::router: error=(?:unsupported call: (\w+)|(patch) rejected)/g;

export const codex: Adapter = {
  npmPackage: '@openai/codex',
  variables: {
    secret: ['CODEX_API_KEY', 'OPENAI_API_KEY'],
    plain: ['CODEX_HOME'],
    ofProvider: (env) => [providerOf(env).env_key].filter((it) => typeof it === 'string'),
  },
  hosts: ['api.openai.com', 'auth.openai.com', 'chatgpt.com'],
  skillsFolder: '.agents/skills',
  state: (env) => ({
    folder: stateFolder(env),
    logins: ['auth.json'],
    settings: {},
    instructions: [
      'config.toml',
      'AGENTS.md',
      'AGENTS.override.md',
      'hooks.json',
      'rules',
      'skills',
      '.env',
    ],
    readable: [],
  }),
  loginFiles: (env) => [loginFile(env)],
  loginAdvice: 'Run "codex login", or set CODEX_API_KEY.',
  async run(conversation) {
    const { env } = conversation.workdir;
    // Codex ignores OPENAI_API_KEY. It must not displace a subscription that is signed in.
    const store = userConfig(env).cli_auth_credentials_store;
    const isSignedIn = existsSync(loginFile(env)) || store === 'keyring' || store === 'auto';
    const spareKey = isSignedIn ? undefined : env.OPENAI_API_KEY;
    const key = conversation.apiKey ?? env.CODEX_API_KEY ?? spareKey;
    const reader = new CodexReader(conversation);
    const end = await runProgram(conversation, {
      argv: commandLine(conversation, key !== undefined),
      env: { CODEX_API_KEY: key },
      onEvent: (event) => reader.take(event),
      onStderrLine: (line) => reader.takeStderr(line),
    });
    return reader.outcome(end);
  },
};

function stateFolder(env: Variables): string {
  return env.CODEX_HOME ?? path.join(env.HOME ?? '', '.codex');
}

function userConfig(env: Variables): Mapping {
  return readSettings(path.join(stateFolder(env), 'config.toml'), parseToml);
}

/** The provider that the user's own configuration chooses, if it is not the built-in one. */
function providerOf(env: Variables): Mapping {
  const { model_provider: name, model_providers: all } = userConfig(env);
  const provider = isMapping(all) ? all[String(name)] : null;
  return isMapping(provider) ? provider : {};
}

/** The user's configuration is ignored, for its hooks and MCP servers. Their choice of model still holds. */
function usersChoices(env: Variables): Mapping {
  const config = userConfig(env);
  const provider = Object.entries(providerOf(env)).filter(
    ([key, value]) => typeof value !== 'object' && !key.endsWith('token'),
  );
  return {
    ...onlyKeys(config, [
      'model',
      'model_reasoning_effort',
      'model_provider',
      'cli_auth_credentials_store',
    ]),
    ...Object.fromEntries(
      provider.map(([key, value]) => [
        `model_providers.${String(config.model_provider)}.${key}`,
        value,
      ]),
    ),
  };
}

function loginFile(env: Variables): string {
  return path.join(stateFolder(env), 'auth.json');
}

/** Codex's sandbox fails without a word in many containers, so it serves only to narrow. */
function sandboxMode({ edit, run }: Permissions): string {
  if (!edit) return 'read-only';
  return run ? 'danger-full-access' : 'workspace-write';
}

function commandLine(conversation: Conversation, hasKey: boolean): string[] {
  const { agent, model, permissions, workdir, quotedFiles } = conversation;
  const settings: Mapping = {
    ...(agent.baseUrl === null && usersChoices(workdir.env)),
    approval_policy: 'never',
    check_for_update_on_startup: false,
    // Otherwise commands lose every variable with KEY or TOKEN in its name: the phase's secrets.
    'shell_environment_policy.ignore_default_excludes': true,
  };
  if (!permissions.run) settings['features.shell_tool'] = false;
  if (quotedFiles.includes(path.join(workdir.workingFolder, 'AGENTS.md'))) {
    settings.project_doc_max_bytes = 0;
  }
  if (agent.baseUrl !== null) {
    settings.model_provider = 'helix';
    settings['model_providers.helix.name'] = agent.name;
    settings['model_providers.helix.base_url'] = agent.baseUrl;
    settings['model_providers.helix.wire_api'] = 'responses';
    // Its two layers of retries multiply.
    settings['model_providers.helix.request_max_retries'] = 0;
    settings['model_providers.helix.stream_max_retries'] = REQUEST_RETRIES;
    if (hasKey) settings['model_providers.helix.env_key'] = 'CODEX_API_KEY';
  }
  return [
    agent.command ?? 'codex',
    ...['exec', '--json', '--skip-git-repo-check', '--ephemeral', '--ignore-user-config'],
    ...option('--sandbox', sandboxMode(permissions)),
    ...option('--model', model),
    ...Object.entries(settings).flatMap(([key, value]) =>
      option('--config', `${key}=${JSON.stringify(value)}`),
    ),
    ...agent.args,
    '-',
  ];
}

class CodexReader {
  readonly #conversation: Conversation;
  #completed = false;
  #failure: string | null = null;
  #errorsInARow = 0;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  take(line: unknown): boolean {
    const event = codexEvent.safeParse(line).data;
    switch (event?.type) {
      case 'item.started':
      case 'item.completed':
        this.#takeItem(event.item, event.type === 'item.completed');
        return false;
      case 'turn.completed':
        this.#completed = true;
        if (event.usage) {
          const { input_tokens: input, output_tokens: output } = event.usage;
          const cachedInput = event.usage.cached_input_tokens;
          const tokens = [{ model: null, input, cachedInput, output }];
          this.#conversation.meter.read({ tokens, final: true });
        }
        return true;
      case 'turn.failed':
        this.#failure = event.error.message;
        return true;
      case 'error':
        this.#conversation.transcript.notice(event.message);
        // The retries of its built-in provider can't be set, so they are counted here.
        if (++this.#errorsInARow <= REQUEST_RETRIES) return false;
        this.#failure = event.message;
        return true;
      case undefined:
        return false;
    }
  }

  takeStderr(line: string): void {
    for (const [, tool, patch] of line.matchAll(REFUSED_CALL)) {
      this.#conversation.transcript.denied('', tool ?? patch ?? '');
    }
  }

  outcome({ exit, clean, stderr }: ProgramEnd): Outcome {
    const answer = this.#conversation.transcript.endText();
    if (this.#completed && clean) return { kind: 'done', answer };
    if (this.#failure === null) return outcomeOfExit(exit, stderr);
    return outcomeOfFailure({ status: null, message: this.#failure }, codex.loginAdvice);
  }

  #takeItem(found: z.infer<typeof item>, completed: boolean): void {
    const { transcript, permissions } = this.#conversation;
    if (found.type === 'error') return transcript.notice(found.message ?? 'An error.');
    this.#errorsInARow = 0;
    if (found.type === 'agent_message' && completed) return transcript.text(found.text ?? '');
    const call = callOf(found);
    if (!call) return;
    if (!transcript.toolName(found.id)) transcript.toolCall(found.id, call.name, call.input);
    if (!completed) return;
    const output = found.aggregated_output ?? '';
    const failed = found.status === 'failed' || found.status === 'declined';
    transcript.toolResult(found.id, output, failed);
    const refused = failed && !permissions.edit && SANDBOX_REFUSAL.test(output);
    if (refused || found.status === 'declined') transcript.denied(found.id, call.name);
  }
}

function callOf(found: z.infer<typeof item>): { name: string; input: unknown } | null {
  switch (found.type) {
    case 'command_execution':
      return { name: 'shell', input: { command: found.command } };
    case 'file_change':
      return { name: 'edit', input: { path: found.changes?.map((file) => file.path).join(', ') } };
    case 'mcp_tool_call':
      return { name: found.tool ?? 'tool', input: found.arguments };
    case 'web_search':
      return { name: 'search', input: { query: found.query } };
    default:
      return null;
  }
}
