import path from 'node:path';
import { joinSandboxes, type Sandbox } from '@helix/model';
import { isMapping } from '../documents/values.ts';
import { ProjectFolder } from '../folder/project-folder.ts';
import { type Located, located, readKeys, type Shape } from '../schema/keys.ts';
import { section } from '../schema/project-keys.ts';
import { checkAgentName, ESCALATION_WORDS, readAgents, readPrices } from './agents.ts';
import type { Definition } from './definition.ts';
import { readDomains } from './domains.ts';
import { readNamedGates, readPhaseTypes } from './phase-types.ts';
import { readRequest } from './request.ts';
import { milliseconds, type Rules, tighterBudget } from './rules.ts';

type Layer = Located<Record<string, unknown>>;

const AGENTS_FILE = { agents: section, prices: section };
const CONFIG_FILES = {
  'config/agents': AGENTS_FILE,
  'config/phase-types': { phase_types: section, gates: section },
};

/**
 * Each of these is laid over those before it: the shipped `config/`, the agents in HELIX's home,
 * the repository's `.helix.yaml`, and the project's `config/` and two files. For a sub-project,
 * its parent's rules stand for the first three.
 */
export function readRules(
  below: ProjectFolder | Rules,
  folder: ProjectFolder,
  definition: Definition,
  options: { model?: string; repo?: string; home?: string },
): Rules {
  const isRoot = below instanceof ProjectFolder;
  const parent = isRoot ? undefined : below;
  const ofRepo = isRoot ? definition.repoSettings : undefined;
  const own = [
    ...(ofRepo ? [{ value: ofRepo.keys, location: ofRepo.location }] : []),
    ...readConfigFiles(folder),
    ...definition.layers,
  ];
  const common = isRoot ? [...readConfigFiles(below), ...readHome(options.home, folder)] : [];
  const layers: Layer[] = [...common, ...own];
  const sections = (key: string): Located<unknown>[] =>
    layers.map(({ value, location }) => ({ value: value[key], location: location.at(key) }));
  const agents = readAgents(sections('agents'), parent?.agents);
  const gates = readNamedGates(sections('gates'), parent?.gates);
  const { settings } = definition;
  const { keys } = settings;
  if (keys.agent !== undefined) checkAgentName(keys.agent, agents, settings.locationOf('agent'));
  for (const { value, location } of located(keys.escalation, settings.locationOf('escalation'))) {
    checkAgentName(value, agents, location, ESCALATION_WORDS);
  }
  const usual = parent?.defaults;
  const agent = keys.agent ?? usual?.agent ?? null;
  const defined = own.flatMap(({ value }) =>
    isMapping(value.agents) ? Object.keys(value.agents) : [],
  );
  const request = [readRequest(folder, keys.description), keys.description, parent?.request];
  const { env = {}, secrets = [] } = ofRepo?.keys ?? {};
  const hasVariables = Object.keys(env).length + secrets.length > 0;
  const repoVariables = hasVariables ? { env, secrets } : parent?.repoVariables;
  return {
    defaults: {
      agent,
      model: keys.model ?? (agent === usual?.agent ? usual.model : null),
      maxRetries: keys.max_retries ?? usual?.maxRetries ?? null,
      timeoutMs: milliseconds(keys.timeout_per_phase) ?? usual?.timeoutMs ?? null,
      escalation: keys.escalation ?? usual?.escalation ?? null,
    },
    types: readPhaseTypes(sections('phase_types'), gates, parent?.types),
    gates,
    agents,
    definedAgents: [...new Set([...(parent?.definedAgents ?? []), ...defined])],
    prices: { ...parent?.prices, ...readPrices(sections('prices')) },
    domains: readDomains(folder, isRoot ? readDomains(below) : below.domains),
    sandbox: parent ? within(parent.sandbox, keys.sandbox) : (keys.sandbox ?? null),
    budget: tighterBudget(keys.budget ?? null, parent?.budget ?? null),
    forcedModel: options.model ?? parent?.forcedModel ?? null,
    request: request.find((text) => text?.trim())?.trim() ?? '',
    inRepo: keys.repo !== undefined || options.repo !== undefined || parent?.inRepo === true,
    ...(repoVariables && { repoVariables }),
  };
}

/** A sub-project may narrow its parent's sandbox, but can't opt out of it. */
function within(outer: Rules['sandbox'], own: Sandbox | false | undefined): Rules['sandbox'] {
  return own ? joinSandboxes(outer || null, own) : outer;
}

function readConfigFiles(folder: ProjectFolder): Layer[] {
  return Object.entries(CONFIG_FILES).flatMap(([name, shape]) => readLayer(folder, name, shape));
}

/** The file is the user's own, and may be a link to anywhere, as dotfiles are. */
function readHome(home: string | undefined, { limits, problems }: ProjectFolder): Layer[] {
  if (home === undefined) return [];
  const machine = new ProjectFolder(path.sep, limits, problems);
  return readLayer(machine, path.join(home, 'config/agents'), AGENTS_FILE);
}

function readLayer(folder: ProjectFolder, name: string, shape: Shape): Layer[] {
  const file = folder.readYaml(name);
  return file ? [{ ...file, value: readKeys(shape, file.value, file.location, 'this file') }] : [];
}
