import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, createReadStream, fstatSync, openSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasFullDisk } from '@helix/files/disk-space';
import type { Logger } from 'pino';
import { tendReserve } from './disk-reserve.ts';
import { logFile, makePrivateFolder, privateRedisUrl, redisFolder, redisSocket } from './layout.ts';
import {
  findRedisDamage,
  keepCopy,
  noteRedisFiles,
  type RedisDamage,
  type Repair,
  unfinishedRepair,
  unreadableFiles,
} from './redis-files.ts';
import { exchange } from './socket.ts';

const ANSWER_TIMEOUT_MS = 15_000;
const LONGEST_RESTART_DELAY_MS = 5_000;
const DISK_CHECK_MS = 1000;
/** With no replica, 1 makes Redis refuse every write and still answer reads. */
const READ_ONLY = 'min-replicas-to-write';
/** How Redis says that it can't load its files. */
const CANNOT_LOAD =
  /Bad file format.*|Unknown command '.*|Wrong RDB checksum.*|Short read or OOM.*/;

class RedisEndedError extends Error {
  constructor(
    program: string,
    logFile: string,
    readonly output: string,
  ) {
    const lastWords = /([^#*\n]*)\n?$/.exec(output)?.[1]?.trim();
    super(`${program} ended as it started${lastWords ? `: ${lastWords}` : '.'} See ${logFile}.`);
  }
}

export async function findRedis(): Promise<string> {
  const { findProgram } = await import('@helix/workspace');
  for (const name of ['redis-server', 'valkey-server']) {
    const program = findProgram(name, process.env.PATH ?? '', process.cwd());
    if (program) return program;
  }
  throw new Error(
    'Neither redis-server nor valkey-server is on PATH. Install one (`apt install redis-server`, ' +
      "`brew install valkey`, or without root conda-forge's valkey-server), or set HELIX_REDIS_URL.",
  );
}

/** The Redis of one home. Only the process that has claimed the home may start it. */
export class PrivateRedis {
  readonly url: string;
  private readonly socket: string;
  private child: ChildProcess | null = null;
  private exited: Promise<void> = Promise.resolve();
  private stopped = false;
  private isReadOnly = false;
  private diskCheck: NodeJS.Timeout | undefined;

  constructor(
    private readonly home: string,
    private readonly logger: Logger,
    /** Called if Redis dies and leaves damaged files. Those are repaired only while no service runs. */
    private readonly onDamage: () => void = () => {},
  ) {
    this.socket = redisSocket(home);
    this.url = privateRedisUrl(home);
  }

  /**
   * Resolves once it answers, to the repair that its files needed, if any. From then on it is
   * restarted whenever it dies.
   */
  async start(meanwhile?: () => Promise<unknown>): Promise<Repair | null> {
    await stopOrphanedRedis(this.home);
    const program = await findRedis();
    let repair: Repair | null = null;
    const mend = (damage: RedisDamage): void => {
      const description = [repair?.description ?? [], damage.description].flat().join(' ');
      repair = { description, copy: repair?.copy ?? keepCopy(this.home, description) };
      damage.repair();
    };
    const mendAll = (thorough: boolean): void => {
      for (let damage; (damage = findRedisDamage(this.home, program, thorough));) mend(damage);
    };

    mendAll(false);
    try {
      await this.launch(meanwhile);
    } catch (error) {
      const reason = error instanceof RedisEndedError && CANNOT_LOAD.exec(error.output)?.[0];
      if (!reason) throw error;
      const before: unknown = repair;
      mendAll(true);
      if (repair === before) mend(unreadableFiles(this.home, reason));
      await this.launch();
    }
    this.diskCheck = setInterval(
      () => void this.checkDisk().catch(() => {}),
      DISK_CHECK_MS,
    ).unref();
    void this.supervise();
    return repair ?? unfinishedRepair(this.home);
  }

  async stop(signal: NodeJS.Signals): Promise<void> {
    const child = this.child;
    this.stopped = true;
    clearInterval(this.diskCheck);
    this.child?.kill(signal);
    // Every write is on disk already, so a Redis that won't leave can be killed without loss.
    const timer = setTimeout(() => this.child?.kill('SIGKILL'), ANSWER_TIMEOUT_MS);
    await this.exited;
    clearTimeout(timer);
    if (child?.exitCode === 0) noteRedisFiles(this.home, true);
  }

  /** Redis ends itself when it can't append to its file. So on a full disk it is only read. */
  private async checkDisk(): Promise<void> {
    const isFull = tendReserve(this.home);
    if (this.child && !isFull) noteRedisFiles(this.home, false);
    if (isFull === this.isReadOnly) return;
    const request = `CONFIG SET ${READ_ONLY} ${Number(isFull)}`;
    if ((await exchange(this.socket, request, ANSWER_TIMEOUT_MS)) !== '+OK') return;
    this.isReadOnly = isFull;
    this.logger.warn(isFull ? 'The disk is full. Jobs wait for room' : 'The disk has room again');
  }

  /** `meanwhile` is work to do while Redis reads its files. */
  private async launch(meanwhile?: () => Promise<unknown>): Promise<void> {
    const program = await findRedis();
    if (this.stopped) return;
    const log = openSync(logFile(this.home, 'redis'), 'a', 0o600);
    const start = fstatSync(log).size;
    this.isReadOnly = hasFullDisk(this.home);
    const child = spawn(program, this.configuration(), {
      cwd: makePrivateFolder(redisFolder(this.home)),
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    this.child = child;
    this.exited = new Promise<void>((resolve) => {
      child.on('exit', () => resolve()).on('error', () => resolve());
    }).then(() => void (this.child = null));

    await meanwhile?.();
    while (this.child === child) {
      if ((await exchange(this.socket, 'PING', ANSWER_TIMEOUT_MS)) === '+PONG') return;
      await sleep(5);
    }
    const file = logFile(this.home, 'redis');
    throw new RedisEndedError(program, file, await text(createReadStream(file, { start })));
  }

  private configuration(): string[] {
    return Object.entries({
      port: '0',
      unixsocket: this.socket,
      unixsocketperm: '700',
      appendonly: 'yes',
      appendfsync: 'always',
      'maxmemory-policy': 'noeviction',
      // Each start reads the whole file, which by default grows to 64 MB before it is shortened.
      'auto-aof-rewrite-min-size': '8mb',
      [READ_ONLY]: String(Number(this.isReadOnly)),
      save: '',
    }).flatMap(([name, value]) => [`--${name}`, value]);
  }

  private async supervise(): Promise<void> {
    for (let failures = 0; ;) {
      await this.exited;
      await sleep(Math.min(50 * 2 ** failures, LONGEST_RESTART_DELAY_MS), null, { ref: false });
      if (this.stopped) return;
      this.logger.warn('Redis has died, and is started again');
      try {
        const damage = findRedisDamage(this.home, await findRedis());
        if (damage) {
          this.logger.error(`${damage.description} The next command repairs it`);
          return this.onDamage();
        }
        await this.launch();
        failures = 0;
      } catch (error) {
        this.logger.error({ err: error }, 'Redis did not start');
        failures += 1;
      }
    }
  }
}

/**
 * Ends a Redis that a killed daemon left behind, since two must never write the same files. It is
 * asked through the home's own socket, so no other process can be hit by mistake.
 */
export async function stopOrphanedRedis(home: string): Promise<void> {
  const socket = redisSocket(home);
  const refusal = await exchange(socket, 'SHUTDOWN NOSAVE', ANSWER_TIMEOUT_MS);
  if (refusal !== null) throw new Error(`The Redis at ${socket} refuses to stop: ${refusal}`);
}
