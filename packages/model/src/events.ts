// A job's history. Names and fields are stored and public: add to them, and rename none.

type NoData = Record<string, never>;

/** What a phase can wait for a person about. A `question` is its agent's own. */
export type QuestionKind =
  'approval' | 'escalation' | 'budget' | 'secret' | 'obstacle' | 'question';

/** Each event's data, by its name. A `log` is the name of a task's log. */
export type EventData = {
  job_started: { job_id: string; by?: string };
  project_start: { name: string; phases: number };
  phase_start: {
    name: string;
    attempt: number;
    log: string;
    agent: string | null;
    model: string | null;
  };
  output: { text: string };
  /** `reducer` is set for the phase's opening. */
  merge_start: { attempt: number; log: string; reducer?: string };
  gate_check_start: { attempt: number; log: string };
  verification_passed: NoData;
  verification_failed: { missing: string[] };
  gate_passed: { gate: string; message: string };
  gate_unchecked: { gate: string; message: string };
  gate_doubted: { gate: string; message: string };
  gate_failed: { gate: string; message: string; details: Record<string, unknown> };
  attempt_rejected: { attempt: number; message: string };
  attempt_interrupted: { reason: string };
  /** `until` is an ISO 8601 time. */
  throttled: { agent: string; until: string; reason: string };
  rework: { target: string; message: string };
  escalation: { step: string; message: string };
  phases_added: { phases: string[] };
  phase_waiting: { kind: QuestionKind; message: string };
  decision: { action: string; by: string; message: string | null };
  agent_told: { by: string; text: string };
  phase_complete: { attempt: number; reused: boolean };
  phase_failed: { error: string };
  phase_skipped: { reason: string };
  phase_cancelled: NoData;
  notice: { message: string };
  job_waiting: NoData;
  job_paused: { by: string };
  job_resumed: { by: string };
  project_complete: { success: boolean; completed: number };
  job_completed: { error?: string };
  job_failed: { error?: string };
  job_cancelled: { error?: string };
};

export type EventName = keyof EventData;

/** What happened. A `switch` on `name` narrows `data`. */
export type NamedEvent = { [Name in EventName]: { name: Name; data: EventData[Name] } }[EventName];

/** An entry of a job's history. Ids count from 1, without gaps. `at` is in milliseconds. */
export type JobEvent = NamedEvent & { id: number; phase: string | null; at: number };

/** What happened, for people. Null for an event that is worth no line, or is from a newer HELIX. */
export function narrate(
  { name, data }: NamedEvent,
  showTime: (isoTime: string) => string = String,
): string | null {
  switch (name) {
    case 'phase_start':
      return data.attempt === 1 ? 'started' : `attempt ${data.attempt}`;
    case 'verification_failed':
      return `missing output: ${data.missing.join(', ')}`;
    case 'gate_passed':
      return `gate ${data.gate} passed`;
    case 'gate_unchecked':
      return `gate ${data.gate}: not checked. ${data.message}`;
    case 'gate_doubted':
      return `gate ${data.gate} leaves the result to a person`;
    case 'gate_failed':
      return `gate ${data.gate} failed: ${data.message}`;
    case 'attempt_rejected':
      // A merge faces the gates before any attempt.
      return `${data.attempt ? `attempt ${data.attempt}` : 'the result'} was rejected: ${data.message}`;
    case 'attempt_interrupted':
      return `interrupted: ${data.reason}`;
    case 'throttled':
      return `${data.agent} is throttled until ${showTime(data.until)}: ${data.reason}`;
    case 'rework':
      return `sends the work back to ${data.target}: ${data.message}`;
    case 'escalation':
      return `escalated to ${data.step}`;
    case 'phases_added':
      return 'added phases';
    case 'phase_waiting':
      return `waits (${data.kind})`;
    case 'decision':
      return `answered: ${data.action}`;
    case 'agent_told':
      return `${data.by} says: ${data.text}`;
    case 'phase_complete':
      return data.reused ? 'reused' : 'completed';
    case 'phase_failed':
      return `failed: ${data.error}`;
    case 'phase_skipped':
      return `skipped: ${data.reason}`;
    case 'phase_cancelled':
      return 'cancelled';
    case 'notice':
      return data.message;
    case 'job_paused':
      return 'The job is paused. `helix resume` lets it go on.';
    case 'job_resumed':
      return 'The job goes on.';
    default:
      return null;
  }
}
