// What every job gets unless it says otherwise: a sandbox and a budget, if it has an agent.
import {
  agentWorkOf,
  DEFAULT_BUDGET,
  forgesOf,
  type Phase,
  type Plan,
  type SandboxPolicy,
  traitsOf,
} from '@helix/model';
import type { Settings } from '@helix/project';
import { JobError } from '../job-error.ts';

const REQUIRED = 'This HELIX has "sandbox: required"';

export interface Submitter {
  isAdmin: boolean;
  /** They gave `--no-sandbox`. */
  optsOut: boolean;
}

/** `folder` is the project's own, if it is on this machine. */
export function withSafeguards(
  plan: Plan,
  folder: string | null,
  submitter: Submitter,
  { sandbox }: Pick<Settings, 'sandbox'>,
): Plan {
  const phases = allOf(plan.phases);
  const hasAgent = phases.some(mayCallAgent);
  const isLocked = isRestricted({ sandbox }, submitter.isAdmin);
  if (sandbox === 'required') refuseOpenings(plan, phases, submitter);

  const usual = { auto: hasAgent ? 'usual' : 'asked', off: 'asked', required: 'all' } as const;
  const checkout = plan.projects['']?.repo?.source;
  const policy: SandboxPolicy = {
    confines: submitter.optsOut ? 'none' : usual[sandbox],
    hidden: ['~', folder, checkout?.startsWith('/') && checkout].filter(
      (it) => typeof it === 'string',
    ),
    ...(isLocked && { isLocked }),
  };
  return { ...plan, sandbox: policy, budget: plan.budget ?? (hasAgent ? DEFAULT_BUDGET : null) };
}

/** Whether this caller must be kept from gaining the rights of the services' own user. */
export function isRestricted({ sandbox }: Pick<Settings, 'sandbox'>, isAdmin: boolean): boolean {
  return sandbox === 'required' && !isAdmin;
}

/** `PATH` and `HOME` decide which sandbox program runs, and what it shows. */
export function checkForwardedEnv(
  settings: Pick<Settings, 'sandbox'>,
  isAdmin: boolean,
  env: object | null | undefined,
): void {
  if (!env || !isRestricted(settings, isAdmin)) return;
  throw new JobError('forbidden', `${REQUIRED}, so only an admin may send variables with a job.`);
}

/** With a forge's token, an agent could merge its own work. */
export function refuseForgeTokens(settings: Pick<Settings, 'forges'>, plan: Plan): void {
  const projects = Object.values(plan.projects);
  const uses = {
    secrets: [...projects, ...allOf(plan.phases)].flatMap(({ secrets }) => secrets ?? []),
    api_key_env: projects.flatMap(({ agents }) => Object.values(agents).map((it) => it.apiKeyEnv)),
  };
  for (const { url, tokenEnv } of forgesOf(settings)) {
    const [key] = Object.entries(uses).find(([, names]) => names.includes(tokenEnv)) ?? [];
    if (key === undefined) continue;
    throw new JobError(
      'invalid',
      `${tokenEnv} is HELIX's own token for ${url}, and no attempt is given it. ` +
        `In "${key}", name another variable, with a token of its own.`,
    );
  }
}

function refuseOpenings(plan: Plan, phases: Phase[], { isAdmin, optsOut }: Submitter): void {
  if (optsOut) throw new JobError('invalid', `${REQUIRED}. Leave --no-sandbox out.`);
  const wishes = [
    ...Object.values(plan.projects).map(({ name, sandbox }) => ({
      who: `project "${name}"`,
      sandbox,
    })),
    ...phases.map(({ id, sandbox }) => ({ who: `phase "${id}"`, sandbox })),
  ];
  for (const { who, sandbox } of wishes) {
    if (sandbox === false)
      throw new JobError('invalid', `${REQUIRED}. Remove "sandbox: false" from ${who}.`);
    if (!isAdmin && (sandbox?.read || sandbox?.write)) {
      throw new JobError(
        'forbidden',
        `${REQUIRED}, so only an admin may open paths to it, as ${who} does.`,
      );
    }
  }
}

function allOf(phases: Phase[]): Phase[] {
  return phases.flatMap((phase) => [phase, ...allOf(phase.children)]);
}

function mayCallAgent(phase: Phase): boolean {
  return (
    agentWorkOf(phase) !== null ||
    phase.generates !== null ||
    traitsOf(phase).isRepairedInPlace ||
    phase.escalation.some(({ kind }) => kind !== 'human')
  );
}
