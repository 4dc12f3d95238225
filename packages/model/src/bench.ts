/** What a phase asks of a bench. */
export interface BenchRequest {
  name: string | null;
  tools: string[];
  tags: string[];
  /** Run once on every bench that matches. */
  each: boolean;
  ssh: SshTarget | null;
  preChecks: PreCheck[];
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
}

/** A bench as its worker announces it. */
export interface BenchOffer {
  name: string;
  /** Null for a machine with no inventory, which is taken to have every tool. */
  tools: string[] | null;
  tags: string[];
  /** The SSH host through which it is reached. */
  host: string | null;
}

/** A task's right to a bench. It lasts as long as the task's token. */
export interface BenchLease {
  bench: string;
  /** The pool of the workers that reach it. */
  pool: string;
}
