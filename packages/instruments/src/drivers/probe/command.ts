// A probe that is a few shell commands in lab.yaml.
import { hex } from '../../bench/outcomes.ts';
import { BrokenStep } from '../../host/errors.ts';
import { type ShellOptions, toolFault } from '../../host/shell.ts';
import type { Image } from './image.ts';
import type { ProbeBackend } from './probe.ts';

/** Any flashing tool, through the shell commands of the bench's `probe`. */
export const commandProbe: ProbeBackend = ({ flash = '', verify, reset, address }, shell) => {
  async function run(key: string, command: string, options?: ShellOptions): Promise<void> {
    const ran = await shell.runLine(command, options);
    if (!ran.ok) throw toolFault(`The bench's probe.${key} command`, ran);
  }

  function cannotRead(): Promise<never> {
    const reason = 'This bench flashes by a command, and so cannot read memory or registers.';
    return Promise.reject(new BrokenStep(reason));
  }

  return {
    async program(image, timeoutMs) {
      await run('flash', flash, { env: variablesOf(image), timeoutMs });
      return { verified: verify !== undefined };
    },
    async verify(image, timeoutMs) {
      if (verify) await run('verify', verify, { env: variablesOf(image), timeoutMs });
    },
    serveGdb:
      address === undefined ? undefined : (use) => use({ target: address, leave: ['detach'] }),
    reset: reset ? () => run('reset', reset) : null,
    readWords: cannotRead,
    readRegister: cannotRead,
    ping: () => Promise.resolve(),
  };
};

function variablesOf({ name, address }: Image): Record<string, string> {
  return {
    HELIX_FIRMWARE: name,
    HELIX_FIRMWARE_ADDRESS: address === undefined ? '' : hex(address),
  };
}
