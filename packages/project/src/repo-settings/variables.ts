import type { Phase } from '@helix/model';
import type { RepoVariables } from '../rules/rules.ts';

/** Gives the phases, at any depth, the repository's `env` and `secrets`. A phase's own win. */
export function withRepoVariables(phases: Phase[], variables?: RepoVariables): Phase[] {
  if (!variables) return phases;
  return phases.map((phase) => {
    const isOwn = (name: string): boolean => Object.hasOwn(phase.env, name);
    const secrets = [
      ...new Set([...phase.secrets, ...variables.secrets.filter((it) => !isOwn(it))]),
    ];
    const added = Object.entries(variables.env).filter(
      ([name]) => !isOwn(name) && !secrets.includes(name),
    );
    return {
      ...phase,
      children: withRepoVariables(phase.children, variables),
      env: { ...Object.fromEntries(added), ...phase.env },
      secrets,
      ...(added.length > 0 && { repoEnv: added.map(([name]) => name) }),
    };
  });
}
