import { type Job, RefusedError } from '@helix/client';
import type { Command } from 'commander';
import { EXIT, type ExitCode, exitsWith } from '../exit.ts';
import { watchAll } from '../follow/watch.ts';
import { positiveInteger, positiveNumber } from '../option-values.ts';
import { handOver, openSession, type Session } from '../session.ts';
import { commandLine } from '../terminal/format.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';

interface LandOptions extends ReportOptions {
  onto?: string;
  squash?: boolean;
  agent?: string;
  model?: string;
  budgetUsd?: number;
  budgetTokens?: number;
  sandbox: boolean;
  background?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<job...>', 'they land in this order')
    .option('--onto <branch>', 'default: the branch that the job started from')
    .option('--squash', 'as one commit')
    .option('--agent <name>', "who mends a conflict or a red merge (default: the job's agent)")
    .option('-m, --model <model>', "the agent's model")
    .option(
      '--budget-usd <dollars>',
      "the most to spend on each (default: the job's)",
      positiveNumber,
    )
    .option('--budget-tokens <tokens>', 'the same in tokens', positiveInteger)
    .option('--no-sandbox', 'run with all the rights of your user')
    .option('--background', 'return as soon as the jobs are made (also -bg)')
    .action(exitsWith(land));
}

async function land(ids: string[], options: LandOptions): Promise<ExitCode> {
  const session = await openSession();
  const asList = ids.length > 1;
  const jobs: Job[] = [];
  for (const id of ids) {
    try {
      jobs.push(await submit(session, id, options));
    } catch (error) {
      // One that can't land does not keep the others from it.
      if (!asList || !(error instanceof RefusedError)) throw error;
      warn(`${id} does not land: ${error.message}`);
    }
  }
  const code = await followOrDetach(session, jobs, { ...options, asList });
  return jobs.length < ids.length && code !== EXIT.detached ? EXIT.failed : code;
}

function submit(session: Session, id: string, options: LandOptions): Promise<Job> {
  const { onto, squash, agent, model } = options;
  return session.client.land(id, {
    ...{ onto, squash, agent, model },
    budget_usd: options.budgetUsd,
    budget_tokens: options.budgetTokens,
    no_sandbox: !options.sandbox,
    env: handOver(session),
  });
}

/** A landing that is asked for again keeps its agent's mending only if it has the same agent. */
function repeatableFlags({
  agent,
  model,
  budgetUsd,
  budgetTokens,
  sandbox,
}: LandOptions): string[] {
  const values = { agent, model, 'budget-usd': budgetUsd, 'budget-tokens': budgetTokens };
  return [
    ...Object.entries(values).flatMap(([flag, value]) =>
      value === undefined ? [] : [`--${flag}`, String(value)],
    ),
    ...(sandbox ? [] : ['--no-sandbox']),
  ];
}

async function followOrDetach(
  session: Session,
  jobs: Job[],
  options: LandOptions & { asList: boolean },
): Promise<ExitCode> {
  if (!options.background)
    return watchAll(
      session,
      jobs.map((job) => ({ job, after: 0 })),
      { ...options, landFlags: repeatableFlags(options) },
    );
  const ids = jobs.map((job) => job.job_id);
  report(options, options.asList ? jobs : jobs[0], () =>
    ids.length > 0 ? [`To follow the landing: ${commandLine('wait', ...ids)}`] : [],
  );
  return EXIT.done;
}
