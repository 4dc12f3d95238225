// `helix lab scan`: drafts a lab.yaml from the devices that a machine has.
import type { HostScan } from '@helix/instruments';
import type { SshTarget } from '@helix/model';
import { stringify } from 'yaml';
import { printDocument, printJson, type ReportOptions, warn } from '../terminal/output.ts';
import { connectTo, readTarget } from './host.ts';

export async function scan(host: string | undefined, options: ReportOptions): Promise<void> {
  const { scanHost, Shell } = await import('@helix/instruments');
  const { inheritedVariables, Launcher } = await import('@helix/workspace');
  const target = host === undefined ? null : await readTarget(host);
  const launcher = new Launcher();
  try {
    const machine = target && (await connectTo(target, launcher));
    const here = new Shell(launcher, { cwd: '/', env: inheritedVariables(process.env) });
    const findings = await scanHost(machine?.shell ?? here);
    await machine?.connection.close();
    const draft = draftInventory(findings, target);
    if (options.json) printJson(draft);
    else printDocument(stringify(draft, { aliasDuplicateObjects: false, lineWidth: 0 }));
    warn(...adviceFor(findings));
  } finally {
    await launcher.close();
  }
}

/** One bench for each probe, with the port that has the probe's serial number in its name. */
export function draftInventory(
  findings: HostScan,
  target: SshTarget | null,
): { benches: object[] } {
  const { probes, canInterfaces } = findings;
  const stem = (target?.host ?? findings.hostname).replace(/\..*|[^\w-]/g, '') || 'bench';
  const ssh = target && {
    host: target.host,
    user: target.user ?? undefined,
    port: target.port ?? undefined,
  };
  const ports = findings.ports.map(({ path }) => path);
  const take = (fits: (path: string) => boolean): string[] =>
    ports.filter(fits).flatMap((path) => ports.splice(ports.indexOf(path), 1));

  const adapters = [
    ...take((path) => /can(able|usb|tact)|slcan/i.test(path)).map((path) => ({
      driver: 'slcan',
      path,
    })),
    ...canInterfaces.map((name) => ({ driver: 'socketcan', interface: name })),
  ];
  const boards = probes.map(({ serial }) => ({
    probe: { driver: 'pyocd', serial: serial || undefined } as object | undefined,
    paths: take((path) => serial !== '' && path.includes(serial)),
  }));
  const [only, second] = boards;
  if (only && !second) only.paths.push(...ports);
  else boards.push(...ports.map((path) => ({ probe: undefined, paths: [path] })));
  if (boards.length === 0) boards.push({ probe: undefined, paths: [] });

  const benches = boards.map(({ probe, paths }, index) => {
    const named = paths.map((path, n) => [
      n === 0 ? 'console' : `port${n + 1}`,
      { path, baud: 115200 },
    ]);
    return {
      name: boards.length === 1 ? stem : `${stem}-${index + 1}`,
      ssh: ssh ?? undefined,
      probe,
      serial: paths.length > 0 ? (Object.fromEntries(named) as object) : undefined,
      can: adapters[index],
    };
  });
  return { benches };
}

function adviceFor({ hostname, ports, probes, canInterfaces, programs }: HostScan): string[] {
  const lacks = (program: string): boolean => !programs.includes(program);
  return [
    ports.length + probes.length + canInterfaces.length === 0 &&
      `No serial port, debug probe or CAN interface was found on ${hostname}.`,
    ...ports.map(
      ({ path, usable }) =>
        !usable && `This user may not open ${path}. Add it to the port's group, often dialout.`,
    ),
    ...probes.map(
      (probe) =>
        `${probe.product}: pyOCD may need a "target". For OpenOCD, write driver: openocd, ` +
        `interface: ${probe.interface} and a target.`,
    ),
    probes.length > 0 && lacks('pyocd') && lacks('openocd') && 'Install pyOCD or OpenOCD.',
    canInterfaces.length > 0 && lacks('candump') && 'SocketCAN needs can-utils.',
  ].filter((line) => line !== false);
}
