// An agent's attempt with a bench: the agent works here, and then HELIX tests its result there.
import path from 'node:path';
import { type Attempt, doWork, finishAttempt, type PromptExtras } from '@helix/agents';
import type { BenchLease, Phase, TaskResult, WorkTask } from '@helix/model';
import { judgesEvidence, type ServiceSettings } from '@helix/project';
import { callBench } from '@helix/worker';
import { openWorkspace, type TaskContext } from '@helix/workspace';
import { openLeaseSocket } from './lease-socket.ts';
import { LeasedBench } from './leased-bench.ts';
import { withAgentLogs, withEvidence } from './results.ts';

/** An agent's attempt with a bench, which a hardware-lab worker drives for it. */
export async function runOnBench(
  settings: ServiceSettings,
  task: WorkTask & { lease: BenchLease },
  context: TaskContext,
  extras: PromptExtras,
): Promise<TaskResult> {
  const opened = await openWorkspace(task, context);
  if (opened.kind === 'refused') {
    context.reportTeardown();
    return opened.ending;
  }
  const attempt = { task, context, workspace: opened.workspace };
  const caller = await callBench(settings, task.token, task.lease);
  try {
    const bench = new LeasedBench(caller, attempt);
    const begun = await bench.call({ kind: 'begin' });
    if (begun.kind === 'ended') return begun.ending;
    const guidance = guidanceFor(task.lease);
    let ending = await addTestRun(
      attempt,
      bench,
      await runAgent(attempt, bench, { ...extras, guidance }),
    );
    // The next attempt goes on from a rejected output, and only a test run clears the logs out of it.
    if (ending.kind === 'bench-fault' || (ending.kind === 'rejected' && hasTestRun(task.phase))) {
      const result = await withAgentLogs(ending.result, await bench.agentLogs(), context);
      ending = { ...ending, result };
    }
    if (ending.kind === 'bench-fault') return ending;
    if ((await bench.call({ kind: 'teardown' })).kind === 'ok') context.reportTeardown();
    return ending;
  } finally {
    await caller.hangUp();
  }
}

async function runAgent(
  attempt: Attempt,
  bench: LeasedBench,
  extras: PromptExtras,
): Promise<TaskResult> {
  const { task, context } = attempt;
  const socket = await openLeaseSocket((request) => bench.serve(request));
  const end = await doWork(
    {
      ...attempt,
      context: { ...context, signal: AbortSignal.any([context.signal, bench.signal]) },
    },
    {
      ...extras,
      env: { HELIX_LAB_SOCKET: socket.path, HELIX_BENCH: task.lease?.bench ?? '' },
      writable: [path.dirname(socket.path)],
    },
  ).finally(() => {
    bench.refuseAgentCalls();
    return socket.close();
  });
  if (!bench.signal.aborted) return finishAttempt(attempt, end);

  const ending = bench.signal.reason as TaskResult;
  if (ending.kind !== 'bench-fault') return ending;
  return { ...ending, result: (await attempt.workspace.collect()).result };
}

async function addTestRun(
  { task, context }: Attempt,
  bench: LeasedBench,
  own: TaskResult,
): Promise<TaskResult> {
  if (own.kind !== 'done' || !hasTestRun(task.phase)) return own;
  const reply = await bench.call({ kind: 'trial', result: own.result });
  if (reply.kind === 'tried') context.log.write(reply.transcript);
  return 'ending' in reply ? withEvidence(own.result, reply.ending) : own;
}

function hasTestRun(phase: Phase): boolean {
  return phase.demo !== null || judgesEvidence(phase);
}

function guidanceFor({ bench, others = {} }: BenchLease): string {
  const flags = Object.keys(others).map((role) => `\`--on ${role}\``);
  return [
    `The bench \`${bench}\` is yours for this attempt. It may be on another machine, so reach it ` +
      'only through `helix lab`: `flash FILE`, `reset`, `serial --send TEXT --expect TEXT` and ' +
      'more, which `helix lab --help` lists.',
    "`helix lab run 'COMMAND'` runs a command on the bench's own machine, with a copy of your " +
      '`input/` and `output/`. Exit code 1 means that the board failed a check, 2 that the command ' +
      "was wrong, and 4 that the bench is at fault. `helix lab diagnose` prints the core's fault and backtrace.",
    ...(flags.length > 0 ? [`A step reaches your other benches with ${flags.join(' or ')}.`] : []),
  ].join('\n\n');
}
