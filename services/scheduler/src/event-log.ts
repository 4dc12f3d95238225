import type { ChangeSet } from '@helix/engine';
import type { Logger } from 'pino';

/** Workers log each task. What a phase does as a matter of course is left to them. */
const NOTEWORTHY =
  /^(job_|decision$|attempt_|throttled$|rework$|escalation$|gate_failed$|phase_(waiting|failed)$)/;

/** Messages stay out of the service's log: they are a project's own text, and can be long. */
export function logEvents(logger: Logger, changes: ChangeSet): void {
  for (const [job, { events, phases }] of changes.jobs) {
    for (const { name, phase, data } of events) {
      if (!NOTEWORTHY.test(name)) continue;
      const attempts = phase === null ? undefined : phases.get(phase)?.attempts;
      const attempt = 'attempt' in data ? data.attempt : attempts;
      const gate = 'gate' in data ? data.gate : undefined;
      const action = 'action' in data ? data.action : undefined;
      const by = 'by' in data ? data.by : undefined;
      logger.info({ job, phase: phase ?? undefined, attempt, gate, action, by }, name);
    }
  }
}
