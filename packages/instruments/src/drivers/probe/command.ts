// A probe that is a few shell commands in lab.yaml.
import { hex } from '../../bench/outcomes.ts';
import { BrokenStep } from '../../host/errors.ts';
import { type ShellOptions, toolFault } from '../../host/shell.ts';
import type { ProbeBackend } from './probe.ts';

/** Any flashing tool, through the shell commands of the bench's `probe`. */
export const commandProbe: ProbeBackend = ({ flash = '', verify, reset }, shell) => {
  async function run(key: string, command: string, options?: ShellOptions): Promise<void> {
    const ran = await shell.runLine(command, options);
    if (!ran.ok) throw toolFault(`The bench's probe.${key} command`, ran);
  }

  function cannotRead(): Promise<never> {
    const reason = 'This bench flashes by a command, and so cannot read memory or registers.';
    return Promise.reject(new BrokenStep(reason));
  }

  return {
    async program({ name, address }, timeoutMs) {
      const env = {
        HELIX_FIRMWARE: name,
        HELIX_FIRMWARE_ADDRESS: address === undefined ? '' : hex(address),
      };
      await run('flash', flash, { env, timeoutMs });
      if (verify) await run('verify', verify, { env, timeoutMs });
      return { verified: verify !== undefined };
    },
    reset: reset ? () => run('reset', reset) : null,
    readWords: cannotRead,
    readRegister: cannotRead,
    ping: () => Promise.resolve(),
  };
};
