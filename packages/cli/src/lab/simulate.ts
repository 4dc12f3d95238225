// `helix lab simulate`: offers benches with a QEMU board and a simulated oscilloscope.
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { StopService } from '@helix/project';
import { stringify } from 'yaml';
import { CliError, EXIT, type ExitCode } from '../exit.ts';
import { createLogger, serviceSettings } from '../local/service-settings.ts';
import { report, type ReportOptions } from '../terminal/output.ts';
import { stopSignal } from './host.ts';
import { findServices } from './services.ts';

interface Options extends ReportOptions {
  benches: number;
  name: string;
  inventory?: string;
}

export async function simulate(options: Options): Promise<ExitCode> {
  const { QemuBoard, startScope } = await import('@helix/instruments');
  const { inheritedVariables, Launcher } = await import('@helix/workspace');
  const { benches: count, name } = options;
  if (!/^[A-Za-z\d][\w.-]*$/.test(name)) {
    throw new CliError(EXIT.usage, '--name takes letters, digits, dots, hyphens and underscores.');
  }
  const names = Array.from({ length: count }, (_, n) => (count === 1 ? name : `${name}-${n + 1}`));
  const stopped = once(stopSignal(), 'abort');
  const folder = await mkdtemp(path.join(tmpdir(), 'helix-simulated-'));
  const launcher = new Launcher();
  const stops: StopService[] = [];
  try {
    const benches = await Promise.all(
      names.map(async (bench) => {
        const table = new QemuBoard(
          launcher,
          path.join(folder, bench),
          inheritedVariables(process.env),
        );
        const scope = await startScope();
        stops.push(
          () => scope.stop(),
          () => table.unplug(),
        );
        await table.plugIn();
        const instruments = { scope: { host: '127.0.0.1', port: scope.port } };
        return { name: bench, ...table.describe(), instruments };
      }),
    );
    const inventory = path.resolve(options.inventory ?? path.join(folder, 'lab.yaml'));
    await writeInventory(inventory, benches);
    stops.push(
      options.inventory
        ? () => rm(inventory, { force: true })
        : await startWorker(inventory, names),
    );
    report(options, { benches: names, inventory }, () => [
      `Simulating ${names.join(', ')}, described in ${inventory}. Ctrl-C ends it.`,
    ]);
    await stopped;
    return EXIT.done;
  } finally {
    for (const stop of stops.reverse()) await stop();
    await launcher.close();
    await rm(folder, { recursive: true, force: true });
  }
}

async function writeInventory(file: string, benches: object[]): Promise<void> {
  const text = stringify({ benches }, { lineWidth: 0 });
  await writeFile(file, text, { flag: 'wx' }).catch(({ code }: NodeJS.ErrnoException) => {
    const problem = code === 'EEXIST' ? 'already exists' : `can't be written (${code})`;
    throw new CliError(EXIT.usage, `${file} ${problem}. Choose another name.`);
  });
}

async function startWorker(lab: string, names: string[]): Promise<StopService> {
  const { start } = await import('@helix/hardware-lab');
  const { settings, redisUrl, client } = await findServices();
  const logger = createLogger({ ...settings, logLevel: 'error' });
  const stop = await start(serviceSettings({ ...settings, lab, drainMs: 0 }, redisUrl, logger));
  return async () => {
    await stop();
    // Or later phases would wait for these benches. The services may be down already.
    await Promise.allSettled(names.map((name) => client.forget(name)));
  };
}
