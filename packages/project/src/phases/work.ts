import type { AgentWork, Work } from '@helix/model';
import { checkAgentName } from '../config/agents.ts';
import { suggest } from '../documents/did-you-mean.ts';
import { quote } from '../documents/problem.ts';
import { getKey, isBlank } from '../documents/values.ts';
import { skillNamed } from '../folder/skills.ts';
import type { TreeFile } from '../freezer.ts';
import { readSteps } from '../lab/steps.ts';
import { located } from '../schema/keys.ts';
import { readTask } from './instructions.ts';
import type { RawPhase } from './raw-phase.ts';
import type { Scope } from './scope.ts';

export function readWork(
  raw: RawPhase,
  folder: string,
  files: Map<string, TreeFile>,
  scope: Scope,
): Work | null {
  const { id, type, keys, written, location } = raw;
  const [first, second] = (['run', 'steps'] as const).filter((key) => key in written);
  if (keys.agent !== undefined)
    checkAgentName(keys.agent, scope.rules.agents, location.at('agent'));
  if (second)
    location.key(second).error(`phase ${quote(id)} has both run and steps. Keep one of them.`);
  if (type === 'approval' && first) {
    const advice = 'To approve what it makes, use "requires_approval: true" instead of the type.';
    location
      .key(first)
      .error(`a phase of type approval is only a question, and has no ${first}. ${advice}`);
  }
  if (type === 'approval' || type === 'sub-project') return null;
  if (!first) return readAgentWork(raw, folder, files, scope);

  // A blank `run:` must not hand the phase to an agent.
  if (first === 'run' && isBlank(written.run)) {
    location
      .key(first)
      .error('run is empty. Fill it in, or remove it to have an agent do the phase.');
  }
  for (const key of ['prompt', 'template'] as const) {
    if (key in keys)
      location.key(key).warn(`${key} is ignored: a phase with ${first} starts no agent.`);
  }
  return first === 'run'
    ? { kind: 'command', run: keys.run ?? '' }
    : {
        kind: 'steps',
        steps: readSteps(keys.steps, location.at('steps'), Object.keys(keys.benches ?? {})),
      };
}

function readAgentWork(
  raw: RawPhase,
  folder: string,
  files: Map<string, TreeFile>,
  scope: Scope,
): AgentWork {
  const { id, type, keys, location } = raw;
  const { rules } = scope;
  const { instructions, request } = readTask(raw, folder, files, scope);
  if (instructions === '' && request === '' && !takesRequest(raw) && !keys.reviewers) {
    location.error(
      `phase ${quote(id)} has no task for its agent. Give it a prompt, ${folder}/CLAUDE.md or a ` +
        'request.md, or a command under run.',
    );
  }
  const defaults = type === null ? undefined : getKey(rules.types, type);
  // The project's model is meant for the project's agent, and another may not know it.
  const usual = keys.agent === undefined || keys.agent === rules.defaults.agent;
  return {
    kind: 'agent',
    agent: keys.agent ?? rules.defaults.agent,
    model:
      rules.forcedModel ?? keys.model ?? defaults?.model ?? (usual ? rules.defaults.model : null),
    role: defaults?.prompt ?? '',
    instructions,
    request,
    skills: readSkills(raw, scope),
    permissions: keys.permissions ?? { edit: true, run: true },
    answerFile: null,
  };
}

/** Whether it asks an earlier phase for a request, which is then its task. */
function takesRequest({ keys }: RawPhase): boolean {
  return /["/]request\.md"/.test(JSON.stringify([keys.input_from, keys.input]));
}

function readSkills({ keys, location }: RawPhase, scope: Scope): string[] {
  const names = new Set<string>();
  for (const { value, location: at } of located(keys.skills, location.at('skills'))) {
    const name = skillNamed(value, scope.skills());
    if (name !== undefined) names.add(name);
    else {
      const advice = suggest(value, scope.skills().keys());
      at.warn(`there is no skills/${value}/SKILL.md, so the agent works without it.${advice}`);
    }
  }
  for (const tool of keys.tools ?? []) {
    if (scope.skills().has(`tools/${tool}`)) names.add(`tools/${tool}`);
  }
  return [...names];
}
