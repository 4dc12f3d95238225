// What the sandbox adds to a task, for a user whose home has package caches and a toolchain.
import { tempFolder } from '../../support/folders.ts';
import { createHelix } from '../../support/helix.ts';
import { timePerAttempt } from '../peers/helix.ts';
import type { Options } from '../workload.ts';

export default async function* sandbox({ size, rounds }: Options) {
  const folders = ['.npm/_cacache', '.cache/pip', '.cargo/registry', 'go/pkg/mod', '.rustup'];
  const helix = await createHelix({
    HOME: tempFolder(Object.fromEntries(folders.map((it) => [`${it}/file`, '']))),
  });
  await helix.up();
  try {
    const timeWith = (sandbox: boolean) =>
      timePerAttempt(helix, {
        files: { 'project.yaml': { config: { sandbox } } },
        attempts: size(50),
        rounds,
      });
    const [free, confined] = [await timeWith(false), await timeWith(true)];
    yield { label: 'a task with no sandbox', value: free, unit: 'ms' };
    yield { label: 'what the sandbox adds', value: confined - free, unit: 'ms', atMost: 50 };
  } finally {
    await helix.down();
  }
}
