import { accessSync, constants, existsSync } from 'node:fs';
import path from 'node:path';
import type { Damage } from '@helix/client';
import { fullDiskWarning } from '@helix/files/disk-space';
import type { Agent } from '@helix/model';
import type { Settings } from '@helix/project';
import { formatBytes, plural } from '@helix/text';
import { execa } from 'execa';
import { pino } from 'pino';
import { checkPort } from '../local/address.ts';
import { findInstance, readBuildId } from '../local/instance.ts';
import { redisFolder, redisSocket } from '../local/layout.ts';
import { findRedis } from '../local/private-redis.ts';
import { earlierReports, findRedisDamage } from '../local/redis-files.ts';
import { isListening } from '../local/socket.ts';
import { connect, openSession } from '../session.ts';

/** An `error` stops every job. A `warning` stops only those that use the thing. */
export interface Finding {
  name: string;
  status: 'ok' | 'warning' | 'error';
  detail: string;
}

export interface AgentFinding {
  name: string;
  usable: boolean;
  detail: string;
}

const ANSWER_TIMEOUT_MS = 5000;
const [NODE_MAJOR, NODE_MINOR] = [20, 11];

export function checkMachine(settings: Settings): Promise<Finding[]> {
  const node = check('Node', 'error', checkNode);
  if (settings.url !== null) {
    const { url, token } = settings;
    return Promise.all([node, check('API', 'error', () => checkApi(url, token))]);
  }
  return Promise.all([
    node,
    check('Redis', 'error', () => checkRedis(settings)),
    check('git', 'warning', checkGit),
    check('sandbox', 'warning', checkSandbox),
    check('port', 'error', () => checkServices(settings)),
    check('home', 'error', () => checkHome(settings.home)),
    ...earlierReports(settings.home).map((report) =>
      check('repair', 'warning', () => Promise.reject(new Error(report.replaceAll('\n', ' ')))),
    ),
  ]);
}

/** Has the API read every stored file, which starts the local services if need be. */
export async function checkStore(settings: Settings): Promise<[Finding, Damage[]]> {
  const { jobs, files, bytes, damage } = await (await openSession(settings)).client.verify();
  const whole = `${plural(files, 'file')} (${formatBytes(bytes)}) of ${plural(jobs, 'job')}`;
  const finding: Finding =
    damage.length === 0
      ? { name: 'store', status: 'ok', detail: `${whole}, all whole` }
      : {
          name: 'store',
          status: 'error',
          detail: `${whole}; ${damage.length} more missing or damaged`,
        };
  return [finding, damage];
}

export async function checkAgent(agent: Agent): Promise<AgentFinding> {
  const { probeAgent } = await import('@helix/agents');
  const probe = probeAgent(agent, process.env);
  const detail = probe.usable ? [probe.detail, probe.warning ?? []].flat() : [probe.reason];
  return { name: agent.name, usable: probe.usable, detail: detail.join('. ') };
}

/** `look` describes what it found, or throws what is wrong. */
async function check(
  name: string,
  severity: Finding['status'],
  look: () => string | Promise<string>,
): Promise<Finding> {
  try {
    return { name, status: 'ok', detail: await look() };
  } catch (error) {
    return { name, status: severity, detail: (error as Error).message };
  }
}

function checkNode(): string {
  const version = process.versions.node;
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major > NODE_MAJOR || (major === NODE_MAJOR && minor >= NODE_MINOR)) return version;
  throw new Error(`${version} is too old. Install ${NODE_MAJOR}.${NODE_MINOR} or newer.`);
}

async function checkRedis({ redisUrl, home }: Settings): Promise<string> {
  if (redisUrl === null) return checkPrivateRedis(home);
  const { openApiStore } = await import('@helix/store');
  const store = await openApiStore({ redisUrl, home, logger: pino({ enabled: false }) });
  await store.close();
  return 'the one at HELIX_REDIS_URL answers';
}

async function checkPrivateRedis(home: string): Promise<string> {
  const program = await findRedis();
  const isAtRest = existsSync(redisFolder(home)) && !(await isListening(redisSocket(home)));
  const damage = isAtRest ? findRedisDamage(home, program, true) : null;
  if (!damage) return describeProgram(program);
  throw new Error(
    `${damage.description} \`helix up\` keeps a copy, repairs what it can, and says what was lost.`,
  );
}

async function checkGit(): Promise<string> {
  const { findProgram } = await import('@helix/workspace');
  const git = findProgram('git', process.env.PATH ?? '', '/');
  if (git) return describeProgram(git);
  throw new Error('It is not on PATH. `helix do` and projects with `repo` need it.');
}

async function describeProgram(program: string): Promise<string> {
  const { stdout } = await execa(program, ['--version'], { timeout: ANSWER_TIMEOUT_MS });
  return `${/\d+\.\d+[.\d]*/.exec(stdout)?.[0] ?? 'unknown version'} at ${program}`;
}

async function checkSandbox(): Promise<string> {
  const { findSandbox, Launcher } = await import('@helix/workspace');
  const launcher = new Launcher();
  try {
    const found = await findSandbox(launcher, process.env.PATH ?? '');
    if ('problem' in found) throw new Error(found.problem);
    return found.mounts ? await describeProgram(found.program) : found.program;
  } finally {
    await launcher.close();
  }
}

async function checkServices({ home, host, port }: Settings): Promise<string> {
  const instance = await findInstance(home);
  if (!instance) return `${await checkPort(host, port)} is free; the services start when needed`;
  const build = instance.buildId === readBuildId() ? '' : ', from another build';
  return `${await checkApi(instance.url, instance.token)} (process ${instance.pid}${build})`;
}

async function checkApi(url: string, token: string | null): Promise<string> {
  const client = connect(url, token);
  const { scheduler, disk_full, detail } = await client.health(
    AbortSignal.timeout(ANSWER_TIMEOUT_MS),
  );
  if (disk_full) throw new Error(detail);
  if (!scheduler) throw new Error(`${url} is up, but no scheduler is. Start one.`);
  // Unlike the health check, this needs the token.
  await client.jobs({ limit: 1 });
  return `HELIX is up at ${url}`;
}

function checkHome(home: string): string {
  let existing = home;
  while (!existsSync(existing)) existing = path.dirname(existing);
  try {
    accessSync(`${existing}/.`, constants.W_OK);
  } catch {
    throw new Error(`${existing} is not a folder that you can write to. Set HELIX_HOME to one.`);
  }
  const fullDisk = fullDiskWarning(home);
  if (fullDisk) throw new Error(fullDisk);
  return home;
}
