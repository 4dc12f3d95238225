import { failureClocks } from '@helix/model';
import { Argument, type Command } from 'commander';
import { EXIT, type ExitCode, exitsWith } from '../exit.ts';
import { LivenessFile } from '../local/liveness-file.ts';
import { SERVICES } from '../local/service-table.ts';
import { readSettings } from '../session.ts';
import { report, type ReportOptions } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .addArgument(new Argument('<service>').choices(Object.keys(SERVICES)))
    .action(exitsWith(check));
}

async function check(service: string, options: ReportOptions): Promise<ExitCode> {
  const { home, clockScale } = await readSettings();
  const ageMs = new LivenessFile(home, service).ageMs();
  // A worker that has been cut off for this long has stopped its tasks.
  const healthy = ageMs !== null && ageMs < failureClocks(clockScale).workerCutOffMs;
  const seconds = ageMs === null ? null : Math.round(ageMs / 1000);
  const detail =
    seconds === null
      ? `No \`helix serve ${service}\` is running with the home ${home}.`
      : `${service} last reached Redis ${seconds} s ago.`;
  report(options, { service, healthy, silent_seconds: seconds }, () => [
    `${healthy ? 'Healthy' : 'Unhealthy'}. ${detail}`,
  ]);
  // Docker knows only 0 and 1.
  return healthy ? EXIT.done : EXIT.failed;
}
