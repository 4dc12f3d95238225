import path from 'node:path';
import { type Agent, AGENT_PROGRAMS, type Phase, type Plan } from '@helix/model';
import type { Settings } from '@helix/project';
import { CliError, EXIT } from '../exit.ts';
import { warn } from '../terminal/output.ts';

interface Use {
  /** Null: the first that is installed. */
  name: string | null;
  agents: Record<string, Agent>;
}

/**
 * Says which of a project's agents can't be used here. A job that could only wait for one, with no
 * other worker able to join, is refused; any other goes ahead, and fails or falls back by itself.
 */
export async function checkAgents(plan: Plan, { home, redisUrl }: Settings): Promise<void> {
  const uses = new Map(usesOf(plan, plan.phases));
  if (uses.size === 0) return;
  const { installedAgents, probeAgent } = await import('@helix/agents');
  const installed = installedAgents(process.env);
  const isAbsent = ({ kind, command }: Agent): boolean =>
    command === null && kind !== 'openai' && !installed.includes(kind);

  const remarks = new Set<string>();
  let wouldHang = false;
  for (const { name, agents } of uses.values()) {
    const agent = agents[name ?? installed[0] ?? ''];
    if (!agent) {
      remarks.add(
        `No agent is installed: none of ${Object.values(AGENT_PROGRAMS).join(', ')} is on the PATH. Install one, or ` +
          `define one under "agents" in ${path.join(home, 'config/agents.yaml')} and name it.`,
      );
      wouldHang = true;
      continue;
    }
    const probe = probeAgent(agent, process.env);
    if (!probe.usable) remarks.add(`The agent "${agent.name}" is not usable. ${probe.reason}`);
    else if (probe.warning) remarks.add(`The agent "${agent.name}" may not work. ${probe.warning}`);
    wouldHang ||= isAbsent(agent);
  }
  if (wouldHang && redisUrl === null) throw new CliError(EXIT.environment, [...remarks].join('\n'));
  warn(...remarks);
}

function usesOf(plan: Plan, phases: Phase[]): [string, Use][] {
  return phases.flatMap(({ work, project, children, candidates }) => {
    const below = usesOf(plan, children);
    if (work?.kind !== 'agent') return below;
    const agents = plan.projects[project]?.agents ?? {};
    const own = (candidates?.agents ?? [work]).map(({ agent: name }): [string, Use] => [
      JSON.stringify([project, name]),
      { name, agents },
    ]);
    return [...own, ...below];
  });
}
