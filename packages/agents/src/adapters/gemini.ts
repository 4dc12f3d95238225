import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { parseEnv } from 'node:util';
import type { Permissions } from '@helix/model';
import { writeBelow } from '@helix/workspace';
import type { Adapter, Conversation, Variables } from '../session/adapter.ts';
import { option, runProgram, serverVariables } from '../session/program.ts';
import { googleLogins, onlyKeys, readSettings } from '../session/user-settings.ts';
import { GeminiReader } from './gemini-reader.ts';

const EDIT_TOOLS = ['write_file', 'replace'];
const RUN_TOOLS = ['run_shell_command'];
const SERVERS = ['GOOGLE_GEMINI_BASE_URL', 'GOOGLE_VERTEX_BASE_URL', 'CODE_ASSIST_ENDPOINT'];

/**
 * Gemini takes each `@word` in a prompt for a file to attach, and rewrites the text around it. Only
 * what follows a command of its user's own is passed on as it is.
 */
const VERBATIM_COMMAND = 'helix-task';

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
  settingsEnv: (env) =>
    readSettings(path.join(stateFolder(env), '.env'), (text) => ({ ...parseEnv(text) })) as Record<
      string,
      string
    >,
  skillsFolder: '.agents/skills',
  hosts: ['*.googleapis.com'],
  state: (env) => ({
    folder: stateFolder(env),
    name: '.gemini',
    conversations: 'tmp',
    movedTo: (folder) => ({ GEMINI_CLI_HOME: path.dirname(folder) }),
    logins: ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json'],
    settings: {},
    readable: env.GOOGLE_GENAI_USE_VERTEXAI ? googleLogins(env) : [],
  }),
  loginFiles: (env) => [path.join(stateFolder(env), 'settings.json')],
  loginAdvice: 'Run "gemini" and sign in, or set GEMINI_API_KEY.',
  async run(conversation) {
    const { state, scratch } = conversation.workdir;
    const folder = state?.folder ?? scratch;
    await writeBelow(folder, 'settings.json', settingsFor(conversation));
    await writeBelow(
      folder,
      `commands/${VERBATIM_COMMAND}.toml`,
      'prompt = "Your task follows."\n',
    );
    const reader = new GeminiReader(conversation, gemini.loginAdvice);
    const end = await runProgram(conversation, {
      argv: commandLine(conversation),
      input: `/${VERBATIM_COMMAND} \n\n${conversation.prompt}`,
      usage: reader.usage,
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

/** These have no flags. Of the user's own settings, only the login and the model are taken. */
function settingsFor(conversation: Conversation): string {
  const { agent, permissions, workdir, apiKey } = conversation;
  const users = readSettings(path.join(stateFolder(workdir.env), 'settings.json'));
  // Given another server, it no longer concludes from a key that the key is to be used.
  const hasServer = agent.baseUrl !== null || 'GOOGLE_GEMINI_BASE_URL' in workdir.env;
  const usesKey = apiKey !== null || (hasServer && 'GEMINI_API_KEY' in workdir.env);
  return JSON.stringify({
    ...onlyKeys(users, ['security']),
    // It waits 5 s before the first retry and twice as long before each next one.
    general: { maxAttempts: 2, enableAutoUpdate: false },
    // `input/` and `output/` are hidden from git, but not from the agent.
    context: { fileFiltering: { respectGitIgnore: false } },
    hooksConfig: { enabled: false },
    tools: { exclude: forbiddenTools(permissions) },
    model: { ...onlyKeys(users.model, ['name']), maxSessionTurns: agent.maxTurns ?? undefined },
    mcpServers: mcpServersOf(conversation),
    ...(usesKey && { security: { auth: { selectedType: 'gemini-api-key' } } }),
  });
}

function mcpServersOf(conversation: Conversation): object {
  // It keeps a variable that is named like a key from a server, unless the server asks for it.
  const inherited = Object.fromEntries(
    Object.keys(serverVariables(conversation)).map((name) => [name, `$${name}`]),
  );
  return Object.fromEntries(
    Object.entries(conversation.mcp).map(([name, server]) => [
      name,
      'url' in server
        ? { httpUrl: server.url, trust: true }
        : { ...server, env: { ...inherited, ...server.env }, trust: true },
    ]),
  );
}

function approvals({ edit, run }: Permissions): string[] {
  if (edit) return option('--approval-mode', run ? 'yolo' : 'auto_edit');
  return ['--approval-mode', 'default', ...(run ? ['--allowed-tools', ...RUN_TOOLS] : [])];
}

function commandLine({ agent, model, permissions, workdir, history, mcp }: Conversation): string[] {
  // An empty list would allow every server that a repository's settings name.
  const servers = Object.keys(mcp).join(',') || 'none';
  return [
    agent.command ?? 'gemini',
    ...['--output-format', 'stream-json', '--skip-trust'],
    ...['--extensions', 'none', '--allowed-mcp-server-names', servers],
    ...(history.resumes
      ? ['--resume', history.resumes]
      : ['--session-id', history.begin(randomUUID())]),
    ...approvals(permissions),
    ...workdir.folders.flatMap((folder) => option('--include-directories', folder)),
    ...option('--model', model),
    ...agent.args,
  ];
}
