// `helix lab`: the commands by which people list, reserve and add benches.
import type { Bench, BenchWait } from '@helix/client';
import type { Command } from 'commander';
import { CliError, EXIT, type ExitCode, exitsWith } from '../exit.ts';
import { type ByHandOptions, offerReservation, reservedBy } from '../lab/reservations.ts';
import { defineSteps } from '../lab/steps.ts';
import { login } from '../login.ts';
import { positiveInteger } from '../option-values.ts';
import { openSession } from '../session.ts';
import { formatTime } from '../terminal/format.ts';
import { report, type ReportOptions } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';

export function define(lab: Command): void {
  lab.commandsGroup('For people:');
  lab.command('list').description('Show the benches, who has them, and who waits').action(list);
  lab
    .command('reserve <bench>')
    .description('Take a bench for yourself, and keep other jobs off it')
    .option('--for <time>', 'how long, such as 30m', '1h')
    .option('--by <name>', 'in whose name (default: your login)')
    .action(reserve);
  lab
    .command('release [bench]')
    .description('End the reservation of a bench, or else all of yours')
    .option('--by <name>', 'whose reservations (default: your login)')
    .option('--force', "end somebody else's reservation of that bench")
    .action(release);
  lab
    .command('check <bench>')
    .description('Tear a bench down and check its health, also while it is reserved')
    .option('--by <name>', 'in whose name (default: your login)')
    .option('--force', 'although somebody else has reserved it')
    .action(exitsWith(check));
  offerReservation(lab.command('console [bench]'))
    .description('Join the terminal to a serial port of a bench that you have reserved')
    .option('--port <name>', 'its name in lab.yaml (default: console)')
    .action(
      exitsWith(async (bench: string | undefined, options: ByHandOptions) =>
        (await import('../lab/console.ts')).openConsole({ ...options, bench }),
      ),
    );
  lab
    .command('forget <bench>')
    .description('Stop waiting for a bench that is offline for good')
    .action(forget);
  lab
    .command('scan [host]')
    .description('Draft a lab.yaml from the devices here, or on [user@]host[:port]')
    .action(async (host: string | undefined, options: ReportOptions) =>
      (await import('../lab/scan.ts')).scan(host, options),
    );
  lab
    .command('attach <host>')
    .description('Run a worker on the lab machine [user@]host[:port], until Ctrl-C')
    .option('--inventory <file>', 'its lab.yaml (default: ~/.config/helix/lab.yaml over there)')
    .option('--node <path>', 'its Node, if that is not on the PATH of an SSH command', 'node')
    .action(
      exitsWith(async (host: string, options: ReportOptions & { node: string }) =>
        (await import('../lab/attach.ts')).attach(host, options),
      ),
    );
  lab
    .command('simulate')
    .description('Offer benches with a QEMU board and a simulated oscilloscope, until Ctrl-C')
    .option('--benches <count>', 'how many', positiveInteger, 1)
    .option('--name <name>', "the bench's name; several are numbered", 'qemu')
    .option('--inventory <file>', 'write their lab.yaml there, and start no worker')
    .action(
      exitsWith(async (options: ReportOptions & { benches: number; name: string }) =>
        (await import('../lab/simulate.ts')).simulate(options),
      ),
    );
  defineSteps(lab.commandsGroup("Steps, on a bench that you have reserved or on a phase's own:"));
}

async function list(options: ReportOptions): Promise<void> {
  const lab = await (await openSession()).client.lab();
  report(options, lab, () => [
    ...(lab.benches.length === 0
      ? ['No benches: no hardware-lab worker has started yet.']
      : table(['BENCH', 'STATUS', 'TOOLS', 'TAGS', 'HOST', 'NOTE'], lab.benches.map(benchRow))),
    ...(lab.queue.length === 0
      ? []
      : ['', ...table(['WAITING', 'JOB', 'SINCE', 'NOTE'], lab.queue.map(waitRow))]),
  ]);
}

function benchRow(bench: Bench): string[] {
  const { name, status, tools, tags, host, holder, reservation, quarantine } = bench;
  const notes = [
    holder && `${holder.phase_id} of job ${holder.job_id}`,
    reservation && `reserved by ${reservation.by} until ${formatTime(reservation.until)}`,
    quarantine?.reason,
    status === 'offline' && `if it is gone for good: helix lab forget ${name}`,
  ];
  const offered = tools?.join(', ') ?? '(no inventory)';
  return [name, status, offered, tags.join(', '), host ?? '', notes.filter(Boolean).join('; ')];
}

function waitRow(wait: BenchWait): string[] {
  return [wait.phase_id, wait.job_id, formatTime(wait.since), wait.note ?? ''];
}

async function reserve(
  name: string,
  options: ReportOptions & { for: string; by?: string },
): Promise<void> {
  const { parseDuration } = await import('@helix/project');
  const ms = parseDuration(options.for);
  if (!ms)
    throw new CliError(EXIT.usage, `--for must be a time such as 30m, not "${options.for}".`);
  const { client } = await openSession();
  const bench = await client.reserve(name, { seconds: ms / 1000, by: options.by ?? login() });
  const until = bench.reservation ? ` until ${formatTime(bench.reservation.until)}` : '';
  report(options, bench, () => [
    `${name} is reserved${until}.`,
    ...(bench.holder ? [`Phase ${bench.holder.phase_id} still has it. Wait for it to end.`] : []),
  ]);
}

async function release(
  name: string | undefined,
  options: ReportOptions & { by?: string; force?: boolean },
): Promise<void> {
  const { client } = await openSession();
  const { by = login(), force } = options;
  const names = name === undefined ? await reservedBy(client, by) : [name];
  const benches = await Promise.all(names.map((bench) => client.release(bench, { by, force })));
  report(options, benches, () => [
    names.length === 0 ? `${by} has no bench reserved.` : `Released ${names.join(', ')}.`,
  ]);
}

async function check(
  name: string,
  options: ReportOptions & { by?: string; force?: boolean },
): Promise<ExitCode> {
  const { client } = await openSession();
  const bench = await client.checkBench(name, { by: options.by ?? login(), force: options.force });
  const { quarantine } = bench;
  report(options, bench, () => [
    quarantine ? `${name} is in quarantine: ${quarantine.reason}` : `${name} is healthy.`,
  ]);
  return quarantine ? EXIT.environment : EXIT.done;
}

async function forget(name: string, options: ReportOptions): Promise<void> {
  const bench = await (await openSession()).client.forget(name);
  report(options, bench, () => [`${name} is forgotten, until a worker offers it again.`]);
}
