// The sandbox on Linux.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { installedPath } from '@helix/project';
import type { ProcessRunner, ProcessSpec } from '../process/process-runner.ts';
import { findProgram, runToEnd, succeeded } from '../process/programs.ts';
import { removeFolder } from '../remove-folder.ts';
import { type Backend, COVERED, innermost, realPaths, type SandboxRules } from './rules.ts';

/** What name resolution and NixOS need of `/run`. */
const SYSTEM = [
  '/run/systemd/resolve',
  '/run/resolvconf',
  '/run/NetworkManager',
  '/run/current-system',
];
const ISOLATION = ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--unshare-all'];
/** These would load code into bubblewrap itself, which runs outside. */
const STEERS_LOADER = /^(LD_|GCONV_PATH$|GLIBC_TUNABLES$|LOCPATH$|MALLOC_)/;

/** A bubblewrap that works here, or what to do about the lack of one. */
export async function findBubblewrap(
  runner: ProcessRunner,
  searchPath: string,
): Promise<Backend | { problem: string }> {
  const program = findProgram('bwrap', searchPath, '/');
  if (!program) {
    return {
      problem:
        'bubblewrap is not on the PATH. Install it: `sudo apt install bubblewrap`, `sudo dnf install bubblewrap`, ' +
        "or without root conda-forge's bubblewrap.",
    };
  }
  const failureOf = async (...flags: string[]): Promise<string | null> => {
    const argv = [program, ...ISOLATION, ...flags, '/bin/sh', '-c', ':'];
    const { exit, stderr } = await runToEnd(runner, { argv, cwd: '/', env: {} });
    if (exit.kind === 'lost' || exit.kind === 'stopped')
      throw new Error('The task was interrupted.');
    return succeeded(exit) ? null : stderr.trim() || exit.kind;
  };
  const failure = await failureOf();
  if (failure !== null)
    return { problem: `bubblewrap fails: ${failure}. ${namespaceAdvice(program)}` };

  // Overlays need bubblewrap 0.11 and Linux 5.11, and don't work on every file system.
  const trial = mkdtempSync(path.join(tmpdir(), 'helix-overlay-'));
  try {
    const [lower = '', upper = '', work = ''] = ['lower', 'upper', 'work'].map((it) =>
      mkdirSync(path.join(trial, it), { recursive: true }),
    );
    const overlays =
      (await failureOf('--overlay-src', lower, '--overlay', upper, work, trial)) === null;
    return {
      program,
      mounts: true,
      overlays,
      confine: (spec, rules) => confine(program, spec, rules),
    };
  } finally {
    await removeFolder(trial);
  }
}

/** `setting` reads a file below `/proc/sys`. */
export function namespaceAdvice(program: string, setting = kernelSetting): string {
  if (setting('kernel/apparmor_restrict_unprivileged_userns') === '1') {
    const profile = `profile bwrap ${program} flags=(unconfined) { userns, }`;
    return (
      'This system restricts user namespaces, as Ubuntu does since 24.04. Allow them for bubblewrap:\n' +
      `  echo 'abi <abi/4.0>, ${profile}' | sudo tee /etc/apparmor.d/bwrap\n` +
      '  sudo systemctl reload apparmor\n'
    );
  }
  if (setting('kernel/unprivileged_userns_clone') === '0') {
    return 'Allow user namespaces: `sudo sysctl kernel.unprivileged_userns_clone=1`.';
  }
  if (setting('user/max_user_namespaces') === '0') {
    return 'Allow user namespaces: `sudo sysctl user.max_user_namespaces=16384`.';
  }
  return 'Allow user namespaces. A container needs `--security-opt` with seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.';
}

function kernelSetting(name: string): string | null {
  const file = path.join('/proc/sys', name);
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : null;
}

function confine(bwrap: string, spec: ProcessSpec, rules: SandboxRules): ProcessSpec {
  const { network } = rules;
  const variables = Object.entries({ ...spec.env, TMPDIR: '/tmp' });
  // A sandbox's loopback is its own, so a program there passes connections on to the proxy's socket.
  const bridge =
    typeof network === 'object'
      ? [
          process.execPath,
          installedPath('dist', 'bridge.js'),
          String(network.address),
          network.ports.join(),
          '--',
        ]
      : [];
  const argv = [
    bwrap,
    ...ISOLATION,
    ...(network === true ? ['--share-net'] : []),
    // Started by root, it would else keep the right to undo its own mounts.
    ...['--cap-drop', 'ALL', '--die-with-parent'],
    ...mounts(rules),
    ...variables.flatMap(([name, value]) =>
      STEERS_LOADER.test(name) ? ['--setenv', name, value] : [],
    ),
    ...['--chdir', spec.cwd, '--', ...bridge, ...spec.argv],
  ];
  return {
    ...spec,
    argv,
    env: Object.fromEntries(variables.filter(([name]) => !STEERS_LOADER.test(name))),
  };
}

function mounts(rules: SandboxRules): string[] {
  const byTarget = new Map<string, string[]>();
  const mount = (targets: string[], how: (target: string) => string[]): void => {
    for (const real of realPaths(targets)) byTarget.set(real, [...how(real), real]);
  };
  mount(COVERED, () => ['--tmpfs']);
  mount(SYSTEM, (real) => ['--ro-bind', real]);
  const shown = [...rules.tools.keys(), ...realPaths([...rules.readable, ...rules.writable])];
  const covered = realPaths([...COVERED, ...rules.hidden]);
  for (const [target, source] of rules.tools) {
    // Nothing can be mounted on a link, and one that shows in its folder leads there already.
    const folder = path.dirname(target);
    if (target === source || innermost(folder, shown) <= innermost(folder, covered))
      byTarget.set(target, ['--ro-bind-try', source, target]);
  }
  mount(rules.hidden, (real) =>
    statSync(real).isDirectory() ? ['--tmpfs'] : ['--ro-bind', '/dev/null'],
  );
  mount(['/tmp'], () => ['--bind', rules.temporary]);
  for (const [target, source] of rules.replaced) byTarget.set(target, ['--bind', source, target]);
  for (const { target, layers, upper } of rules.overlays) {
    const top = upper ? ['--overlay', upper.folder, upper.work] : ['--tmp-overlay'];
    byTarget.set(target, [...layers.flatMap((layer) => ['--overlay-src', layer]), ...top, target]);
  }
  mount(rules.readable, (real) => ['--ro-bind', real]);
  mount(rules.writable, (real) => ['--bind', real]);
  if (typeof rules.network === 'object')
    mount([String(rules.network.address)], (real) => ['--bind', real]);
  // By the name that was given, which is often a link in /dev/serial.
  for (const device of rules.devices) byTarget.set(device, ['--dev-bind-try', device, device]);
  // Outer folders are mounted first, so that the most exact rule for a path is the one that holds.
  const depth = (target: string): number => target.split(path.sep).length;
  return [...byTarget].sort(([a], [b]) => depth(a) - depth(b)).flatMap(([, flags]) => flags);
}
