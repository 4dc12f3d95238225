// Replays a repository's last commits through `helix do`, to count how often honest work is held up.
//   pnpm replay REPOSITORY COUNT [flags of helix do]
// It runs with your PATH and HOME, so that the repository's tools and registries are found.
import path from 'node:path';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { createHelix } from '../support/helix.ts';
import { mustRun } from '../support/processes.ts';

const [given, count, ...flags] = process.argv.slice(2);
const repo = path.resolve(given);
const git = (...args: string[]) => mustRun(['git', ...args], { cwd: repo });
const patches = tempFolder();
const helix = await createHelix({
  PATH: process.env.PATH,
  HOME: process.env.HOME,
  HELIX_SANDBOX: 'auto',
  HELIX_SANDBOX_READ: patches,
});
// A later attempt finds the patch applied.
const command = `cat > /dev/null; git apply --whitespace=nowarn ${patches}/patch || true`;
writeFiles(helix.env.HELIX_HOME, {
  'config/agents.yaml': { agents: { replay: { kind: 'command', command } } },
});

async function replay(commit: string): Promise<string> {
  await git('diff', '--binary', `--output=${patches}/patch`, `${commit}^`, commit);
  const task = ['do', 'Replay.', '--agent', 'replay', '--base', `${commit}^`, ...flags, '--json'];
  const { stdout, stderr } = await helix.cli(task, { cwd: repo, timeoutMs: 1_800_000 });
  if (stdout === '') return `not submitted\t${stderr}`;
  const { job_id: id, status, proof, question, error, phases } = JSON.parse(stdout);
  if (status === 'completed') return `passed\t${proof.status}`;
  await helix.cli(['stop', id]);
  const outcome = question?.kind === 'approval' ? 'asked' : 'refused';
  const wasTried = phases.at(-1).attempts > 0;
  return `${wasTried ? outcome : 'base cannot run'}\t${question?.message ?? error ?? stderr}`;
}

try {
  const commits = await git('rev-list', '--first-parent', `--max-count=${count}`, 'HEAD');
  for (const commit of commits.trim().split('\n').reverse()) {
    const line = (await replay(commit)).replaceAll('\n', ' ').slice(0, 600);
    process.stdout.write(`${commit.slice(0, 8)}\t${line}\n`);
  }
} finally {
  await helix.down();
}
