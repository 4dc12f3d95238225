import { formatProblem, hasErrors, type Problem } from '../documents/problem.ts';
import { ProjectFolder } from '../folder/project-folder.ts';
import { installedPath } from '../installation.ts';
import { check } from '../schema/check.ts';
import { words } from '../schema/collections.ts';
import { readKeys } from '../schema/keys.ts';
import { overlayNamed } from '../schema/overlay.ts';
import { section } from '../schema/project-keys.ts';
import { phaseId, text, word } from '../schema/scalars.ts';
import { DEFAULT_LIMITS } from '../settings/settings.ts';

/** A field of knowledge that has an expert. */
export interface Domain {
  id: string;
  keywords: string[];
  /** The folder of its skill, below `skills/`. It need not exist. */
  skill: string;
  /** What its expert is told to look out for. */
  prompt: string;
}

export const DOMAIN_KEYS = {
  name: text,
  description: text,
  keywords: words,
  skill_path: word,
  consultant_prompt: text,
};

/** Lays a folder's `config/domain-routing.yaml` over other domains, key by key. */
export function readDomains(folder: ProjectFolder, below: readonly Domain[] = []): Domain[] {
  const domains = new Map(below.map((domain) => [domain.id, domain]));
  const file = folder.readYaml('config/domain-routing');
  if (!file) return [...below];
  const { domains: value } = readKeys({ domains: section }, file.value, file.location, 'this file');
  const sections = [{ value, location: file.location.at('domains') }];
  for (const [id, { keys, location }] of overlayNamed(DOMAIN_KEYS, sections, 'domains')) {
    // The id names its expert's phase and folder.
    if (check(phaseId, id, location, "a domain's id") === undefined) continue;
    const earlier = domains.get(id);
    domains.set(id, {
      id,
      keywords: keys.keywords ?? earlier?.keywords ?? [],
      skill: keys.skill_path === undefined ? (earlier?.skill ?? id) : skillAt(keys.skill_path),
      prompt: keys.consultant_prompt?.trim() ?? earlier?.prompt ?? '',
    });
  }
  return [...domains.values()];
}

/** The domains that HELIX comes with. A skill's text is at `skills/<skill>/SKILL.md`. */
export function shippedDomains(): Domain[] {
  const problems: Problem[] = [];
  const root = installedPath();
  const domains = readDomains(new ProjectFolder(root, DEFAULT_LIMITS, problems, root));
  if (hasErrors(problems)) throw new Error(problems.map(formatProblem).join('\n'));
  return domains;
}

/** The shipped domains with a project's own. Loading the project reports what is wrong with those. */
export function domainsOf(folder: string): Domain[] {
  return readDomains(new ProjectFolder(folder, DEFAULT_LIMITS, []), shippedDomains());
}

function skillAt(path: string): string {
  return path.replace(/^(\.\/)?skills\//, '').replace(/\/(SKILL\.md)?$/, '');
}
