import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Permissions } from '@helix/model';
import { isMapping, type Mapping } from '@helix/project';
import { parse as parseToml } from 'smol-toml';
import {
  type Adapter,
  type Conversation,
  REQUEST_RETRIES,
  type Variables,
} from '../session/adapter.ts';
import { option, runProgram, serverVariables } from '../session/program.ts';
import { onlyKeys, readSettings } from '../session/user-settings.ts';
import { CodexReader } from './codex-reader.ts';

export const codex: Adapter = {
  npmPackage: '@openai/codex',
  variables: {
    secret: ['CODEX_API_KEY', 'OPENAI_API_KEY'],
    plain: ['CODEX_HOME'],
    ofProvider: (env) =>
      [providerOf(env).env_key, usesKeyring(env) && 'DBUS_SESSION_BUS_ADDRESS'].filter(
        (it) => typeof it === 'string',
      ),
  },
  hosts: ['api.openai.com', 'auth.openai.com', 'chatgpt.com'],
  skillsFolder: '.agents/skills',
  state: (env) => ({
    folder: stateFolder(env),
    name: '.codex',
    conversations: 'sessions',
    // A keyring's item is named after the folder.
    movedTo: usesKeyring(env) ? undefined : (folder) => ({ CODEX_HOME: folder }),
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
    const isSignedIn = existsSync(loginFile(env)) || usesKeyring(env);
    const spareKey = isSignedIn ? undefined : env.OPENAI_API_KEY;
    const key = conversation.apiKey ?? env.CODEX_API_KEY ?? spareKey;
    const reader = new CodexReader(conversation, codex.loginAdvice);
    const end = await runProgram(conversation, {
      argv: commandLine(conversation, key !== undefined),
      // It makes its helper programs only if its state is outside the temporary folder.
      env: { CODEX_API_KEY: key, TMPDIR: temporaryFolder(conversation) },
      usage: reader.usage,
      onEvent: (event) => reader.take(event),
      onStderrLine: (line) => reader.takeStderr(line),
    });
    return reader.outcome(end);
  },
};

function stateFolder(env: Variables): string {
  return env.CODEX_HOME ?? path.join(env.HOME ?? '', '.codex');
}

function temporaryFolder({ workdir }: Conversation): string {
  const folder = path.join(workdir.scratch, 'tmp');
  mkdirSync(folder, { recursive: true });
  return folder;
}

function usesKeyring(env: Variables): boolean {
  return ['keyring', 'auto'].includes(String(userConfig(env).cli_auth_credentials_store));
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

function mcpSettings(conversation: Conversation): Mapping {
  const inherited = Object.keys(serverVariables(conversation));
  const settings = Object.entries(conversation.mcp).flatMap(([name, server]) => {
    const own =
      'url' in server
        ? server
        : {
            command: server.command,
            args: server.args,
            env_vars: inherited,
            ...Object.fromEntries(
              Object.entries(server.env).map(([key, value]) => [`env.${key}`, value]),
            ),
          };
    const all = {
      ...own,
      required: true,
      startup_timeout_sec: 60,
      default_tools_approval_mode: 'approve',
    };
    return Object.entries(all).map(
      ([key, value]) => [`mcp_servers.${name}.${key}`, value] as const,
    );
  });
  return Object.fromEntries(settings);
}

function commandLine(conversation: Conversation, hasKey: boolean): string[] {
  const { agent, model, permissions, workdir, quotedFiles, history } = conversation;
  const settings: Mapping = {
    ...(agent.baseUrl === null && usersChoices(workdir.env)),
    approval_policy: 'never',
    check_for_update_on_startup: false,
    // A login shell reads /etc/profile, which on Debian replaces PATH: `helix` and the project's tools would be gone.
    allow_login_shell: false,
    // Otherwise commands lose every variable with KEY or TOKEN in its name: the phase's secrets.
    'shell_environment_policy.ignore_default_excludes': true,
    'shell_environment_policy.set.TMPDIR': workdir.env.TMPDIR ?? '/tmp',
    // Its databases hold the conversation too.
    sqlite_home: workdir.scratch,
    ...mcpSettings(conversation),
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
    ...['exec', '--json', '--skip-git-repo-check', '--ignore-user-config'],
    // Without this, a resumed conversation goes on in its old folder.
    ...option('--cd', workdir.workingFolder),
    ...option('--sandbox', sandboxMode(permissions)),
    ...option('--model', model),
    ...Object.entries(settings).flatMap(([key, value]) =>
      option('--config', `${key}=${JSON.stringify(value)}`),
    ),
    ...agent.args,
    ...option('resume', history.resumes),
    '-',
  ];
}
