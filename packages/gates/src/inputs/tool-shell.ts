import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { inheritedVariables, type TaskContext } from '@helix/workspace';
import type { Shell } from '../gate-input.ts';

/** A shell in a folder that holds none of the submitted files. */
export async function toolShell({ scratch, processes, environment }: TaskContext): Promise<Shell> {
  const folder = path.join(scratch, 'tools');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return { processes, folder, env: inheritedVariables(environment) };
}
