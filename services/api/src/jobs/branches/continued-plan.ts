// Turns the plan of a task into that of a follow-up or a landing.
import {
  agentWorkOf,
  asWritten,
  digest,
  EMPTY_TREE,
  type GateSpec,
  type Phase,
  type Plan,
  type Project,
  type Repo,
} from '@helix/model';
import { type StoredTask, TASK_PHASE, withRepoPhases } from '@helix/project';
import type { StoredJob } from '@helix/store';
import { acceptedResult, isHidden, type StoredPhase } from '../graph.ts';
import { lastMergeOf } from '../views/result.ts';
import type { StartingPoint } from './starting-point.ts';

type Continues = NonNullable<StoredTask['continues']>;

/** `round` is the job itself, if it is to go round again. */
export function continuedPlan(
  plan: Plan,
  { flags, continues }: StoredTask & { continues: Continues },
  start: StartingPoint,
  round?: StoredJob,
): Plan {
  const { stored } = start.earlier;
  const loaded = plan.projects[''];
  let work = plan.phases.find(({ id }) => id === TASK_PHASE);
  if (!loaded?.repo || !work) return plan;

  const repo = repoAt(start, loaded.repo);
  const inherited = continues.inherits && stored.plan.projects[''];
  const project: Project = { ...(inherited ?? loaded), repo };
  if (continues.inherits)
    work = withChecksOf(stored, work, continues.inherits, Boolean(flags.check));
  if (!continues.lands) work = withConversationOf(round ?? stored, stored, work);
  if (start.merge) work = startingFromMerge(work, start, repo, round ?? stored);

  const hasOwnBudget = (flags.budgetUsd ?? flags.budgetTokens) !== undefined;
  return {
    ...plan,
    ...(inherited && {
      name: stored.plan.name,
      notify: stored.plan.notify,
      budget: hasOwnBudget ? plan.budget : stored.plan.budget,
    }),
    projects: { '': project },
    phases: withRepoPhases([{ ...work, dependsOn: [] }], project),
  };
}

function repoAt({ repo, merge }: StartingPoint, { base, hidden, visibleBase }: Repo): Repo {
  const continues = repo.continues && { ...repo.continues, join: merge?.join };
  return { ...repo, base, hidden, visibleBase, since: undefined, continues };
}

/** A project's job has no flags to repeat. Its last merge holds the checks that all its code must pass. */
function withChecksOf(
  stored: StoredJob,
  work: Phase,
  wishes: NonNullable<Continues['inherits']>,
  hasOwnChecks: boolean,
): Phase {
  const merge = lastMergeOf(stored)?.definition;
  const agentWork = agentWorkOf(work);
  if (!merge || !agentWork) return work;
  const skipped = stored.phases.filter(({ record }) => record.stage.name === 'skipped');
  const hasRun = (id: string): boolean => !skipped.some(({ record }) => record.id === id);
  const checks = merge.gates.flatMap(({ owners, ...gate }) =>
    owners?.some(hasRun) === false ? [] : gate,
  );
  const own = work.gates.filter(
    ({ type }) => type !== 'tests_pass' || hasOwnChecks || checks.length === 0,
  );
  const last = lastAgentPhase(stored);
  const { agent = null, model = null } = (last && agentWorkOf(asWritten(last.definition))) ?? {};
  return {
    ...work,
    work: {
      ...agentWork,
      agent: wishes.agent ?? agent ?? stored.plan.projects['']?.defaultAgent ?? null,
      model: agentWork.model ?? (wishes.agent === undefined ? model : null),
    },
    gates: [...new Map([...own, ...checks].map((gate) => [digest(gate), gate])).values()],
    env: { ...merge.env, ...work.env },
    secrets: [...new Set([...merge.secrets, ...work.secrets])],
    sandbox: merge.sandbox,
    params: merge.params,
    uses: merge.uses,
    timeoutMs: Math.max(merge.timeoutMs, work.timeoutMs),
  };
}

function withConversationOf(latest: StoredJob, earlier: StoredJob, work: Phase): Phase {
  const loopOf = (job: StoredJob): StoredPhase['record']['loop'] | undefined =>
    lastAgentPhase(job)?.record.loop;
  const { conversation, messages } =
    (loopOf(latest)?.conversation && loopOf(latest)) ?? loopOf(earlier) ?? {};
  return { ...work, inherits: { conversation, messages } };
}

/** Of candidates, that is the winner. */
function lastAgentPhase({ phases }: StoredJob): StoredPhase | undefined {
  const own = phases.filter(({ record }) => record.parent === null && !isHidden(record.id));
  const last = own.findLast(({ definition }) => agentWorkOf(asWritten(definition)));
  const winner = last && acceptedResult(last)?.choice?.winner;
  return phases.find(({ record }) => record.id === winner) ?? last;
}

/** The merge faces the gates as it is. The agent is called only if it has a conflict or fails. */
function startingFromMerge(work: Phase, start: StartingPoint, repo: Repo, from: StoredJob): Phase {
  const agentWork = agentWorkOf(work);
  if (!start.merge || !agentWork) return work;
  const { commit } = start.merge;
  const lastMerge = lastMergeOf(from);
  const phase = lastAgentPhase(from);
  const result = {
    // A project's checks may read what its phases left in `output/`.
    tree: (lastMerge && acceptedResult(lastMerge)?.tree) ?? EMPTY_TREE,
    code: { commit, start: commit },
    summary: repo.continues?.lands ? undefined : phase && acceptedResult(phase)?.summary,
  };
  return {
    ...work,
    work: { ...agentWork, instructions: instructionsFor(repo) },
    gates: work.gates.flatMap(forMerge),
    candidates: undefined,
    // The check of the merge itself is no attempt of the agent's.
    maxRetries: work.maxRetries + (commit.conflicts ? 0 : 1),
    inherits: { ...work.inherits, result },
  };
}

/** A merge need not change anything, nor prove a change. */
function forMerge({ options: { prove: _prove, ...options }, ...gate }: GateSpec): GateSpec[] {
  return gate.type === 'files_exist' ? [] : [{ ...gate, options }];
}

function instructionsFor({ branch, target, continues }: Repo): string {
  const merged = continues?.lands
    ? `The request has been carried out on the branch ${branch}. The checkout holds its merge with ${target}`
    : `Commits were added to ${branch} while the request was carried out. The checkout holds their merge with that work`;
  return (
    `${merged}, which has conflicts or fails the checks. Mend it, so that what both sides set out ` +
    'to do still holds. Keep the tests of both. Change nothing else.'
  );
}
