import { installedPath, type Settings } from '@helix/project';
import type { Command } from 'commander';
import { type AgentFinding, checkAgent, checkMachine, checkStore } from '../doctor/checks.ts';
import { EXIT, exitsWith } from '../exit.ts';
import { locateProject } from '../locate.ts';
import { checkProject } from '../project/check.ts';
import { connect, readSettings } from '../session.ts';
import { describeDamage } from '../terminal/damage.ts';
import { report, type ReportOptions } from '../terminal/output.ts';
import { table } from '../terminal/table.ts';

export function define(command: Command): void {
  command
    .argument('[project]', "check this project's own agents too")
    .option('--verify', 'also read every stored file, and name the missing and damaged ones')
    .action(
      exitsWith(
        async (project: string | undefined, options: ReportOptions & { verify?: boolean }) => {
          const settings = await readSettings();
          const checks = await checkMachine(settings);
          const [store, damage] = options.verify ? await checkStore(settings) : [];
          if (store) checks.push(store);
          const ok = checks.every(({ status }) => status !== 'error');
          const agents = ok || settings.url === null ? await findAgents(settings, project) : [];
          report(options, { ok, checks, agents, damage }, () => [
            ...table(
              ['CHECK', 'STATUS', 'DETAIL'],
              checks.map(({ name, status, detail }) => [name, status, detail]),
            ),
            ...describeDamage(damage ?? []),
            '',
            ...table(
              ['AGENT', 'USABLE', 'DETAIL'],
              agents.map(({ name, usable, detail }) => [name, usable ? 'yes' : 'no', detail]),
            ),
          ]);
          return ok ? EXIT.done : EXIT.environment;
        },
      ),
    );
}

async function findAgents(settings: Settings, project?: string): Promise<AgentFinding[]> {
  if (settings.url !== null) {
    const workers = await connect(settings.url, settings.token).workers();
    return workers.flatMap(({ agents, hostname }) =>
      agents.map((name) => ({ name, usable: true, detail: `on ${hostname}` })),
    );
  }
  // A template defines no agents of its own, so it has the shipped ones and those of the home.
  const folder = project ? locateProject(project) : installedPath('config', 'templates', 'simple');
  const { plan } = await checkProject(folder, settings);
  return Promise.all(Object.values(plan.projects['']?.agents ?? {}).map(checkAgent));
}
