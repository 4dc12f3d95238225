// The variables that an agent gets, and which of them are secret.
import type { Agent } from '@helix/model';
import {
  findProgram,
  helixCommandFolder,
  inheritedVariables,
  type Secrets,
  secretsInSettings,
} from '@helix/workspace';
import { agentVariables, probeAgent } from '../adapters/probe.ts';
import { ADAPTERS } from '../adapters/registry.ts';
import type { Variables } from '../session/adapter.ts';
import { withValues } from '../session/program.ts';
import type { PrivateState } from './private-state.ts';
import type { Attempt, PromptExtras } from './work.ts';

/** A login's file also has such short words as the kind of its token. */
const MIN_TOKEN_CHARACTERS = 20;

/** The attempt's variables and the agent's own, whose keys are hidden from the log. */
export function environmentOf(
  agent: Agent,
  attempt: Attempt,
  extras: PromptExtras,
): Record<string, string> {
  const { context, workspace } = attempt;
  const users = { ...context.environment, ...agent.env };
  const ofSettings = ADAPTERS[agent.kind].settingsEnv?.(users);
  const { secret, plain } = agentVariables(agent, { ...ofSettings, ...users });
  const own = [...secret, ...plain].map((name) => [
    name,
    ofSettings?.[name] || context.environment[name] || undefined,
  ]);
  const env = withValues({
    ...withValues(Object.fromEntries(own) as Variables),
    ...(agent.kind === 'command' ? workspace.env : withoutRepoEnv(attempt)),
    ...agent.env,
    ...extras.env,
  });
  context.log.hide(secret.flatMap((name) => env[name] ?? []));
  return env;
}

/**
 * The workspace's variables, with the user's own in place of those that the repository set. A
 * proxy, a server's address, PATH, HOME or NODE_OPTIONS could each take the agent's key.
 */
function withoutRepoEnv({ task, context, workspace }: Attempt): Record<string, string> {
  const users = inheritedVariables(context.environment);
  const env: Record<string, string | undefined> = { ...workspace.env };
  const names = task.phase.repoEnv ?? [];
  for (const name of names) env[name] = users[name];
  if (names.includes('PATH')) {
    env.PATH = [helixCommandFolder(context.cache), users.PATH].filter(Boolean).join(':');
  }
  return withValues(env);
}

export function findObstacle(
  agent: Agent,
  env: Record<string, string>,
  workDir: string,
): string | null {
  if (agent.apiKeyEnv === 'HELIX_TOKEN' || agent.apiKeyEnv === 'HELIX_REDIS_URL') {
    return `No attempt is given ${agent.apiKeyEnv}. Name another variable in "api_key_env".`;
  }
  const probe = probeAgent(agent, env);
  if (!probe.usable) return probe.reason;
  for (const [name, server] of Object.entries(agent.mcp ?? {})) {
    if ('url' in server || findProgram(server.command, server.env.PATH ?? env.PATH ?? '', workDir))
      continue;
    return `The program of its MCP server "${name}" was not found: ${server.command}. Install it, or correct "mcp".`;
  }
  return null;
}

/** The agent's keys, and the tokens of its login. */
export function secretsOf(agent: Agent, env: Variables, state: PrivateState | null): Secrets {
  const keys = agentVariables(agent, env).secret.flatMap((name) =>
    env[name] ? [[env[name], name] as const] : [],
  );
  const tokens = [...(state?.loginTexts ?? [])].flatMap(([text, file]) =>
    secretsInSettings(text, file),
  );
  return new Map([...tokens.filter(([value]) => value.length >= MIN_TOKEN_CHARACTERS), ...keys]);
}
