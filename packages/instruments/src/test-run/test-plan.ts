// Chooses what a test run consists of: the phase's own steps, or those that its agent wrote.
import { lstat, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Phase, Step } from '@helix/model';
import type { Evidence, Limits } from '@helix/project';
import { decodeText } from '@helix/text';
import { formatProblem, parseStepsFile } from '@helix/workspace';

/** What HELIX is to run for a phase. */
export interface TestPlan {
  source: Evidence['source'];
  steps: Step[];
  /** The text of `output/demo.sh`, if that is run. */
  script?: string;
  /** Why it can't be run. */
  problem?: string;
}

/** An agent's file tools set no run bit, so the interpreter that the script names is started here. */
const DEMO_SCRIPT = `demo=$HELIX_OUTPUT_DIR/demo.sh
first=$(head -n 1 "$demo" | tr -d '\\r')
case $first in '#!'?*) exec \${first#??} "$demo" ;; esac
exec sh "$demo"`;

/** The phase's own `steps`, `run` and `demo`, or else what its agent wrote. */
export async function testPlanOf(
  { work, demo }: Phase,
  outputDir: string,
  limits: Limits,
): Promise<TestPlan> {
  const steps = [
    ...(work?.kind === 'steps' ? work.steps : []),
    ...(work?.kind === 'command' ? [command(work.run)] : []),
  ];
  if (demo !== null) return { source: 'demo', steps: [...steps, command(demo)] };
  if (steps.length > 0) return { source: work?.kind === 'steps' ? 'steps' : 'run', steps };

  const [list, script] = await Promise.all(
    ['steps.yaml', 'demo.sh'].map((name) => textOf(path.join(outputDir, name))),
  );
  const scriptSteps = script?.trim() ? [command(DEMO_SCRIPT, 'output/demo.sh')] : [];
  if (list === undefined) {
    return { source: scriptSteps.length > 0 ? 'output/demo.sh' : null, steps: scriptSteps, script };
  }
  const source = 'output/steps.yaml';
  const parsed = parseStepsFile(list, source, limits);
  if (parsed.problems.length === 0)
    return { source, steps: [...parsed.steps, ...scriptSteps], script };
  return { source, steps: [], problem: parsed.problems.map(formatProblem).join('\n') };
}

function command(line: string, name?: string): Step {
  return { action: 'run', options: { command: line, name } };
}

/** A link could lead to a file of the worker, whose lines would then come back as errors. */
async function textOf(file: string): Promise<string | undefined> {
  const found = await lstat(file).catch(() => null);
  return found?.isFile() ? decodeText(await readFile(file)) : undefined;
}
