// A failure and its diagnosis as text, for an agent's feedback and for the terminal.
import { listSome, plural } from '@helix/text';
import { type CodeLocation, type Diagnosis, type Evidence, LOG_STEP } from './evidence.ts';

/** Adds to the message of what failed first all else that its author should know. */
export function describeFailure(evidence: Evidence, message: string): string {
  const { steps, diagnosis } = evidence;
  const inLogs = steps.filter((it) => it.step === LOG_STEP && !message.includes(it.message));
  return [
    describePassRate(evidence),
    message,
    ...inLogs.map((it) => it.message),
    diagnosis && describeDiagnosis(diagnosis),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Null without `repeat`. */
export function describePassRate({ repeat }: Evidence): string | null {
  if (!repeat) return null;
  const { runs, passed, needed, failures } = repeat;
  const rate = `${passed} of ${plural(runs, 'run')} passed (${Math.floor((100 * passed) / runs)}%)`;
  const failed = listSome(
    failures.map(({ run }) => `run-${run}`),
    10,
  );
  const logs = failures.length > 0 ? ` The logs of those that failed are in ${failed}.` : '';
  return `${rate}${passed < needed ? `, but ${needed} must` : ''}.${logs}`;
}

export function describeDiagnosis({
  summary,
  registers,
  backtrace,
  printed,
  notes,
}: Diagnosis): string {
  const section = (title: string, lines: string[]): string[] =>
    lines.length === 0 ? [] : [title, ...lines.map((line) => `    ${line}`)];
  return [
    summary,
    ...section(
      'Fault registers:',
      registers.map(({ name, value, meaning }) => `${name} ${value}: ${meaning}`),
    ),
    ...section(
      'Backtrace:',
      backtrace.map((frame, n) => `#${n} ${describeLocation(frame)}`),
    ),
    ...section(
      'Addresses that it printed:',
      printed.map((it) => `${it.address} is in ${describeLocation(it)}`),
    ),
    ...notes,
  ].join('\n');
}

export function describeLocation({ address, function: name, file, line }: CodeLocation): string {
  if (file !== null) return `${name} at ${file}:${line}`;
  return name !== null && address !== null ? `${name} (${address})` : `${name ?? address}`;
}
