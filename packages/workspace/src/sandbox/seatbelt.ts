// The sandbox on macOS. The profile for `sandbox-exec` comes from @anthropic-ai/sandbox-runtime.
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { getDefaultWritePaths } from '@anthropic-ai/sandbox-runtime/dist/sandbox/sandbox-utils.js';
import { shellQuote } from '@helix/text';
import { type Backend, realPaths } from './rules.ts';

export const seatbelt: Backend = {
  program: '/usr/bin/sandbox-exec',
  mounts: false,
  overlays: false,
  confine(spec, { temporary, hidden, readable, writable, devices, tools, network }) {
    const streams = getDefaultWritePaths().filter((file) => file.startsWith('/dev/'));
    const own = realPaths([temporary, ...writable]);
    // A variable that steers the loader is set only inside.
    const steering = Object.entries(spec.env).filter(([name]) =>
      /^(DYLD_|BASH_ENV$|ENV$)/.test(name),
    );
    const line = wrapCommandWithSandboxMacOS({
      command: [
        'exec env',
        ...[`TMPDIR=${temporary}`, ...steering.map((it) => it.join('=')), ...spec.argv].map(
          shellQuote,
        ),
      ].join(' '),
      needsNetworkRestriction: network !== true,
      ...(typeof network === 'object' && { httpProxyPort: Number(network.address) }),
      allowLocalBinding: true,
      allowUnixSockets: own,
      allowPty: true,
      allowGitConfig: true,
      readConfig: {
        denyOnly: realPaths(hidden),
        allowWithinDeny: [...tools.values(), ...realPaths(readable), ...own],
      },
      writeConfig: { allowOnly: [...streams, ...devices, ...own], denyWithinAllow: readable },
      binShell: 'sh',
    });
    const env = Object.fromEntries(
      Object.entries(spec.env).filter(([name]) => !steering.some(([it]) => it === name)),
    );
    return { ...spec, env, argv: ['/bin/sh', '-c', `exec ${line}`] };
  },
};
