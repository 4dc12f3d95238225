import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Copy } from '../gate-input.ts';

export const EARLY_EXIT = 'process.exit(0) was called while tests were running';

// Node's runner takes a test file that exits with 0 for a pass, whatever it had yet to run.
const EXIT_GUARD = `
const exit = process.exit;
process.exit = function (...args) {
  const caller = String(new Error().stack).split('\\n')[2] ?? '';
  const testing = process.moduleLoadList.includes('NativeModule test');
  if (!testing || Number(args[0] ?? process.exitCode ?? 0) !== 0 || caller.includes('node:internal')) {
    return exit.apply(this, args);
  }
  require('node:fs').writeSync(2, ${JSON.stringify(`${EARLY_EXIT}\n`)});
  return exit.call(this, 1);
};
`;

/** The copy's variables, with those that make runners name every test and run each afresh. */
export async function runnerEnvironment({ env, spareFolder }: Copy): Promise<Copy['env']> {
  const guard = path.join(await spareFolder(), 'exit-guard.cjs');
  await writeFile(guard, EXIT_GUARD);
  const extended = (name: string, value: string): string => `${env[name] ?? ''} ${value}`.trim();
  return {
    CI: 'true',
    ...env,
    NODE_OPTIONS: extended('NODE_OPTIONS', `--require ${JSON.stringify(guard)}`),
    PYTEST_ADDOPTS: extended(
      'PYTEST_ADDOPTS',
      '-rfEsxXp --verbosity=0 --continue-on-collection-errors',
    ),
    GOFLAGS: extended('GOFLAGS', '-v -count=1'),
    npm_config_update_notifier: 'false',
  };
}
