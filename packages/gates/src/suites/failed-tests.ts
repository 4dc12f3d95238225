import { truncate } from '@helix/text';
import { redactHidden } from '../commands/redact-hidden.ts';
import { type FileSet, matching, textsOf } from '../file-set.ts';
import type { TestReport } from '../reports/test-report.ts';
import { partsOf, titleOf } from './test-files.ts';

export interface FailedTest {
  name: string;
  /** Left out for a hidden test, since it would give away the test's source or its answers. */
  message?: string;
  hidden?: true;
}

const MAX_FAILURES = 50;
const MESSAGE_LENGTH = 500;

/** The failures as an agent may read them. */
export async function failedTests(report: TestReport, hidden: FileSet): Promise<FailedTest[]> {
  const failed = report.tests.filter((it) => it.status === 'failed').slice(0, MAX_FAILURES);
  const secret = new Set<string>();
  for await (const { path, text } of textsOf(matching(hidden, []))) {
    for (const { name, message = '' } of failed) {
      const title = titleOf(name).split('/')[0] ?? '';
      const declared = ["'", '"', '`', ' '].some((mark) => text.includes(mark + title));
      if (declared || partsOf(name).includes(path) || message.includes(path)) secret.add(name);
    }
  }
  const messages = failed.map(({ message = '' }) => truncate(message, MESSAGE_LENGTH));
  const safe = await redactHidden(messages, hidden);
  return failed.map(({ name }, index) =>
    secret.has(name) ? { name, hidden: true } : { name, message: safe[index] ?? '' },
  );
}

export function describeFailure({ name, message, hidden }: FailedTest): string {
  if (hidden) return `${name} (a hidden test)`;
  return message ? `${name}: ${message}` : name;
}
