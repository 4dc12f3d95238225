import type { BenchRequest, GateSpec, Grants, PlanLimits } from '@helix/model';
import { quote } from '../../documents/problem.ts';
import type { SourceLocation } from '../../documents/source-location.ts';
import type { Scope } from '../../phases/scope.ts';
import type { Proposal } from './template.ts';

const COMMAND_KEYS = ['run', 'demo', 'steps', 'pre_check', 'when'] as const;
const COMMAND_OPTIONS = ['command', 'score'];
/** A gate's message may quote these files, and an inline schema can refer to one. */
const FILE_OPTIONS = ['file', 'schema', 'rules'];
const USUAL_FILES: unknown[] = [undefined, 'spec.yaml', 'review.json'];

/** Refuses a plan that reaches for an agent, secret, bench or command that it was not granted. */
export function enforceGrants(proposal: Proposal, { grants }: PlanLimits, scope: Scope): void {
  const { raw, asked, invented } = proposal;
  const { keys, location } = raw;
  checkGranted('agent', keys.agent, grants.agents, location.at('agent'));
  checkGranted('model', keys.model, grants.models, location.at('model'));
  for (const [index, secret] of (keys.secrets ?? []).entries()) {
    checkGranted('secret', secret, grants.secrets, location.at('secrets', index));
  }
  if ('sandbox' in keys)
    location.key('sandbox').error("a plan can't choose its sandbox. Leave sandbox out.");
  if (asked.bench) asked.bench = grantedBench(asked.bench, grants, location);

  const { edit, run } = grants.permissions;
  if (asked.work?.kind === 'agent') {
    const wanted = asked.work.permissions;
    asked.work.permissions = { edit: edit && wanted.edit, run: run && wanted.run };
  }
  for (const key of run ? [] : COMMAND_KEYS.filter((name) => name in keys)) {
    location.key(key).error(`this plan may run no commands, so it can't have ${key}.`);
  }
  for (const gate of invented) checkGate(gate, grants, scope, location.at('gates'));
}

function checkGate(
  { name, options }: GateSpec,
  grants: Grants,
  scope: Scope,
  location: SourceLocation,
): void {
  checkGranted('agent', options.agent, grants.agents, location);
  checkGranted('agent', options.fallback, grants.agents, location);
  checkGranted('model', options.model, grants.models, location);
  const runs = COMMAND_OPTIONS.some((key) => key in options);
  const reads = FILE_OPTIONS.some((key) => !USUAL_FILES.includes(options[key]));
  if (runs && !grants.permissions.run) {
    location.error(`this plan may run no commands, so it can't give one to the gate ${name}.`);
  } else if (scope.rules.hasHidden && (runs || reads)) {
    location.error(
      `the gate ${name} could read the project's hidden files, so a plan can't give it a command ` +
        'or a file. Name a gate that the project defines, or check in a phase with run.',
    );
  }
}

function checkGranted(
  kind: string,
  name: unknown,
  granted: string[],
  location: SourceLocation,
): void {
  if (typeof name !== 'string' || granted.includes(name)) return;
  const remedy = granted.length > 0 ? `Granted are: ${granted.join(', ')}.` : 'Leave it out.';
  location.error(`the project has not granted this plan the ${kind} ${quote(name)}. ${remedy}`);
}

/** The whole grant, since a request for less would match benches that the grant does not. */
function grantedBench(
  asked: BenchRequest,
  { benches }: Grants,
  location: SourceLocation,
): BenchRequest {
  const grant = benches.find((it) => covers(it, asked));
  const { each, preChecks, roles, repeat, fatal, allowFatal } = asked;
  if (grant) return { ...grant, each, preChecks, roles, repeat, fatal, allowFatal };
  const remedy =
    benches.length > 0
      ? `Granted is: ${benches.map(describe).join('; or ')}.`
      : 'Leave out tools, bench, ssh, steps, pre_check and the type hardware-test.';
  location.error(`the project has not granted this plan ${describe(asked)}. ${remedy}`);
  return asked;
}

function covers(
  grant: BenchRequest,
  { name, ssh, tools, tags, each, roles }: BenchRequest,
): boolean {
  const isSameHost = Object.entries(ssh ?? {}).every(
    ([key, value]) => value === null || grant.ssh?.[key as 'host'] === value,
  );
  return (
    isSameHost &&
    (roles === undefined || JSON.stringify(roles) === JSON.stringify(grant.roles)) &&
    (name === null || name === grant.name) &&
    (grant.each || !each) &&
    tools.every((tool) => grant.tools.includes(tool)) &&
    tags.every((tag) => grant.tags.includes(tag))
  );
}

function describe({ name, ssh, tools, tags, each }: BenchRequest): string {
  return [
    name === null ? `${each ? 'every' : 'a'} bench` : `the bench ${quote(name)}`,
    ssh && `on ${quote(ssh.user ? `${ssh.user}@${ssh.host}` : ssh.host)}`,
    tools.length + tags.length > 0 && `with ${[...tools, ...tags].join(', ')}`,
  ]
    .filter(Boolean)
    .join(' ');
}
