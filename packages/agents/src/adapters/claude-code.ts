import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Permissions } from '@helix/model';
import { isMapping, type Mapping } from '@helix/project';
import {
  type Adapter,
  type Conversation,
  REQUEST_RETRIES,
  type Variables,
} from '../session/adapter.ts';
import { option, runProgram, withValues } from '../session/program.ts';
import { googleLogins, keepingKeys, onlyKeys, readSettings } from '../session/user-settings.ts';
import { ClaudeReader } from './claude-reader.ts';

const READ_TOOLS = ['Read', 'Glob', 'Grep', 'WebFetch', 'WebSearch', 'Skill'];
const EDIT_TOOLS = ['Edit', 'Write', 'NotebookEdit'];
const RUN_TOOLS = ['Bash', 'Monitor'];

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
    name: '.claude',
    conversations: 'projects',
    // The keychain's item is named after the folder.
    movedTo:
      process.platform === 'darwin' ? undefined : (folder) => ({ CLAUDE_CONFIG_DIR: folder }),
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
    const reader = new ClaudeReader(
      conversation,
      forbiddenTools(conversation.permissions),
      claudeCode.loginAdvice,
    );
    const end = await runProgram(conversation, {
      argv: commandLine(conversation),
      env: {
        ...routingVariables(conversation),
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

/** Claude Code prefers a key to a subscription, though the user may have exported it for something else. */
function keyWouldDisplaceLogin(env: Variables): boolean {
  const isSignedIn =
    process.platform === 'darwin'
      ? 'oauthAccount' in readSettings(settingsFile(env))
      : 'claudeAiOauth' in readSettings(path.join(stateFolder(env), '.credentials.json'));
  const isMeant = env.ANTHROPIC_BASE_URL ?? claudeCode.settingsEnv?.(env).ANTHROPIC_API_KEY;
  return isSignedIn && !isMeant && Boolean(env.ANTHROPIC_API_KEY);
}

function routingVariables({ agent, apiKey, workdir: { env } }: Conversation): Variables {
  if (agent.baseUrl === null) {
    return { ANTHROPIC_API_KEY: apiKey ?? (keyWouldDisplaceLogin(env) ? '' : undefined) };
  }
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
  const chosen: Variables = { ...workdir.env, ...withValues(routingVariables(conversation)) };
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

/** A file, since other users can read a command line. */
function writeMcpConfig({ mcp, workdir }: Conversation): string {
  const noKeys = Object.fromEntries(
    [...workdir.keyNames, 'ANTHROPIC_API_KEY'].map((name) => [name, '']),
  );
  const servers = Object.entries(mcp).map(
    ([name, server]) =>
      [
        name,
        'url' in server
          ? { type: 'http', ...server }
          : { ...server, env: { ...noKeys, ...server.env } },
      ] as const,
  );
  const file = path.join(workdir.scratch, `mcp-${randomUUID()}.json`);
  writeFileSync(file, JSON.stringify({ mcpServers: Object.fromEntries(servers) }), { flag: 'wx' });
  return file;
}

function forbiddenTools({ edit, run }: Permissions): string[] {
  return [...(edit ? [] : EDIT_TOOLS), ...(run ? [] : RUN_TOOLS)];
}

/** `bypassPermissions` is refused for root, so the tools are allowed by name. */
function commandLine(conversation: Conversation): string[] {
  const { agent, model, permissions, cap, workdir, history, mcp } = conversation;
  const forbidden = forbiddenTools(permissions);
  const allowed = [...READ_TOOLS, ...EDIT_TOOLS, ...RUN_TOOLS].filter(
    (tool) => !forbidden.includes(tool),
  );
  return [
    agent.command ?? 'claude',
    ...['--print', '--output-format', 'stream-json', '--verbose'],
    // Only these events have the true count of a reply's output.
    '--include-partial-messages',
    ...(history.resumes
      ? ['--resume', history.resumes]
      : ['--session-id', history.begin(randomUUID())]),
    ...option('--permission-mode', permissions.edit ? 'acceptEdits' : 'dontAsk'),
    ...option(
      '--allowedTools',
      [...allowed, ...Object.keys(mcp).map((name) => `mcp__${name}`)].join(','),
    ),
    ...option('--disallowedTools', forbidden.join(',')),
    ...workdir.folders.flatMap((folder) => option('--add-dir', folder)),
    ...option('--mcp-config', writeMcpConfig(conversation)),
    ...['--setting-sources', 'project,local', '--strict-mcp-config'],
    ...option('--settings', settingsFor(conversation)),
    ...option('--model', model),
    ...option('--max-turns', agent.maxTurns),
    ...option('--max-budget-usd', cap?.usd),
    ...agent.args,
  ];
}
