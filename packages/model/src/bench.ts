/** What a phase asks of a bench. */
export interface BenchRequest {
  name: string | null;
  tools: string[];
  tags: string[];
  /** Run once on every bench that matches. */
  each: boolean;
  ssh: SshTarget | null;
  preChecks: PreCheck[];
  /** Several benches, leased together. The first is the one that the fields above describe. */
  roles?: BenchRole[];
  /** How often the test is run, and how many of those runs must pass. */
  repeat?: { runs: number; minPasses: number };
  /** Patterns for more lines that mean a crash. */
  fatal?: string[];
  /** Patterns for the crashes that the test provokes on purpose. True allows every crash. */
  allowFatal?: string[] | true;
}

export interface BenchRole {
  role: string;
  name: string | null;
  tags: string[];
}

export interface SshTarget {
  host: string;
  user: string | null;
  port: number | null;
  identityFile: string | null;
  knownHosts: string | null;
}

export interface PreCheck {
  command: string;
  expect: string | null;
  expectNot: string | null;
  expectExit: number;
}

/** One entry of `steps`: `{flash: 'a.elf'}` is the action `flash` with those options. */
export interface Step {
  action: string;
  options: unknown;
  /** The role of its bench, in a phase that has several. */
  on?: string;
}

/** A bench as its worker announces it. */
export interface BenchOffer {
  name: string;
  /** Null for a machine with no inventory, which is taken to have every tool. */
  tools: string[] | null;
  tags: string[];
  /** The SSH host through which it is reached. */
  host: string | null;
  /** Set if its inventory gives it a `health_check`. */
  hasHealthCheck?: true;
}

/** A task's right to a bench. It lasts as long as the task's token. */
export interface BenchLease {
  bench: string;
  /** The pool of the workers that reach it. */
  pool: string;
  /** The benches of the phase's further roles, by role. */
  others?: Record<string, string>;
}

export function benchesOf({ bench, others = {} }: BenchLease): string[] {
  return [bench, ...Object.values(others)];
}
