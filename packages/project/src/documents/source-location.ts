import { type DocumentLimits, tooLarge } from './errors.ts';
import type { KeyPath } from './node-reader.ts';
import type { Position, Problem } from './problem.ts';

/** A document, or a command line, in which each value has a flag in place of a file. */
interface Source {
  file: string;
  locate(path: KeyPath, part?: 'key' | 'value'): Position & { file?: string };
}

/** A file can have a million faults. Warnings stop first, so that they never crowd out an error. */
const MAX_PROBLEMS = { warning: 1000, error: 2000 };

/** A spot in a file, at which problems can be reported. Its line is looked up only then. */
export class SourceLocation {
  constructor(
    private readonly document: Source,
    private readonly problems: Problem[],
    private readonly path: KeyPath = [],
    private readonly part: 'key' | 'value' = 'value',
  ) {}

  /** The start of a file. */
  static of(file: string, problems: Problem[]): SourceLocation {
    return new SourceLocation({ file, locate: () => ({ line: 1, column: 1 }) }, problems);
  }

  /** The top of a definition that a command made. `flags` has the flag that gave a key its value. */
  static ofCommand(
    command: string,
    flags: Map<string, string>,
    problems: Problem[],
  ): SourceLocation {
    const locate: Source['locate'] = (path) => {
      const flag = path.map((step) => flags.get(String(step))).find(Boolean);
      return { file: flag ?? command, line: 0, column: 0 };
    };
    return new SourceLocation({ file: command, locate }, problems);
  }

  get file(): string {
    return this.document.file;
  }

  get line(): number {
    return this.document.locate(this.path).line;
  }

  at(...steps: KeyPath): SourceLocation {
    return new SourceLocation(this.document, this.problems, this.path.concat(steps));
  }

  /** The start of its file, or the command that it comes from. */
  start(): SourceLocation {
    return this.line === 0
      ? new SourceLocation(this.document, this.problems)
      : SourceLocation.of(this.file, this.problems);
  }

  /** The key itself, not its value. */
  key(...steps: KeyPath): SourceLocation {
    return new SourceLocation(this.document, this.problems, this.path.concat(steps), 'key');
  }

  error(message: string, code?: Problem['code']): void {
    this.report('error', message, code);
  }

  tooLarge(limits: DocumentLimits): void {
    this.error(tooLarge(limits), 'too-large');
  }

  warn(message: string): void {
    this.report('warning', message);
  }

  report(severity: Problem['severity'], message: string, code?: Problem['code']): void {
    const room = MAX_PROBLEMS[severity] - this.problems.length;
    if (room < 0) return;
    this.problems.push({
      severity,
      file: this.file,
      ...this.document.locate(this.path, this.part),
      message: room > 0 ? message : `there are more ${severity}s, which are not listed.`,
      ...(code && { code }),
    });
  }
}
