import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Agent, AGENT_PROGRAMS, INSTALLABLE_AGENTS, programOf } from '@helix/model';
import { findProgram } from '@helix/workspace';
import type { Variables } from '../session/adapter.ts';
import { ADAPTERS } from './registry.ts';

export type Probe =
  /** A `warning` is a doubt that only a request to the model could settle. */
  | { usable: true; detail: string; warning: string | null }
  /** The reason names the fix. */
  | { usable: false; reason: string };

/** Whether an agent can be used with these variables. It only looks for files, and runs nothing. */
export function probeAgent(agent: Agent, variables: Variables): Probe {
  const env = { ...variables, ...agent.env };
  const { npmPackage, loginAdvice } = ADAPTERS[agent.kind];
  if (agent.apiKeyEnv !== null && !env[agent.apiKeyEnv]) {
    return unusable(`Its key is missing. Set ${agent.apiKeyEnv}, which its "api_key_env" names.`);
  }
  if (agent.kind === 'openai') return usable(agent.baseUrl ?? 'built in');
  const name = programOf(agent);
  if (name === null) return probeShellLine(agent.command ?? '', env);
  if (isInProject(name)) return usable(name);
  const found = locate(name, env);
  if (found === null) {
    const install = `Install it with "npm install -g ${npmPackage}"`;
    return unusable(`${notFound(name)} ${install}, or give its path as the agent's "command".`);
  }
  return usable(found, showsLogin(agent, env) ? null : `No login was found. ${loginAdvice}`);
}

/** The installable agents that are on the PATH, in the order in which a default is chosen. */
export function installedAgents(env: Variables): string[] {
  return INSTALLABLE_AGENTS.filter((kind) => locate(AGENT_PROGRAMS[kind], env) !== null);
}

/** The names of the variables that this agent is given, beyond those that every attempt gets. */
export function agentVariables(
  agent: Agent,
  env: Variables,
): { secret: string[]; plain: string[] } {
  const { secret = [], plain = [], ofProvider } = ADAPTERS[agent.kind].variables ?? {};
  if (agent.apiKeyEnv !== null) return { secret: [agent.apiKeyEnv], plain };
  const more = agent.baseUrl === null ? (ofProvider?.(env) ?? []) : [];
  const isKey = (name: string): boolean => /KEY|TOKEN/.test(name);
  return {
    secret: [...secret, ...more.filter(isKey)],
    plain: [...plain, ...more.filter((it) => !isKey(it))],
  };
}

/** Words that a shell knows without a program of that name. */
const SHELL_WORD =
  /^(case|cd|command|echo|eval|exec|exit|export|for|if|printf|read|set|source|trap|ulimit|umask|unset|until|while)$/;

/** Only a line that starts with a plain word says which program it needs. */
function probeShellLine(line: string, env: Variables): Probe {
  const name = /^\s*([\w/][\w./+-]*)(?:\s+(?!\()|$)/.exec(line)?.[1];
  if (!name || SHELL_WORD.test(name) || isInProject(name) || locate(name, env)) {
    return usable(line);
  }
  return unusable(`${notFound(name)} Install it, or correct the agent's "command".`);
}

function showsLogin(agent: Agent, env: Variables): boolean {
  const files = ADAPTERS[agent.kind].loginFiles?.(env) ?? [];
  const hasKey = agentVariables(agent, env).secret.some((name) => env[name]);
  const hasProvider = (ADAPTERS[agent.kind].variables?.ofProvider?.(env).length ?? 0) > 0;
  return hasKey || hasProvider || agent.baseUrl !== null || files.some((file) => existsSync(file));
}

/** A relative path leads into the attempt's copy, which does not exist yet. */
function isInProject(name: string): boolean {
  return name.includes('/') && !path.isAbsolute(name);
}

function locate(name: string, env: Variables): string | null {
  return findProgram(name, env.PATH ?? '', '/');
}

function notFound(name: string): string {
  return path.isAbsolute(name)
    ? `There is no program at ${name}.`
    : `"${name}" is not on the PATH.`;
}

function usable(detail: string, warning: string | null = null): Probe {
  return { usable: true, detail, warning };
}

function unusable(reason: string): Probe {
  return { usable: false, reason };
}
