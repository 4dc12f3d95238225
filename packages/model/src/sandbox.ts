export interface Sandbox {
  /** A list has the only hosts that it may reach. */
  network: boolean | string[];
  /** Paths that it may reach besides its workspace. `~` is the worker's home. */
  read?: string[];
  write?: string[];
  /** In a task: the folders that it can't see, besides HELIX's own. */
  hidden?: string[];
}

/** What was decided for a job when it was submitted. A job of format 1 has none. */
export interface SandboxPolicy {
  /** Which tasks are confined: none, those that ask, those that don't opt out, or all. */
  confines: 'none' | 'asked' | 'usual' | 'all';
  hidden: string[];
  /** Its project may not open any of the worker's folders. */
  isLocked?: true;
}

/** What confines a phase's tasks, if anything does. A project's null means that it has not said. */
export function sandboxOf(
  policy: SandboxPolicy | undefined,
  ofProject: Sandbox | false | null,
  ofPhase: Sandbox | false | undefined,
): Sandbox | null {
  const wish = ofPhase ?? ofProject;
  if (!policy) return wish || null;
  const isConfined = { none: false, asked: !!wish, usual: wish !== false, all: true }[
    policy.confines
  ];
  if (!isConfined) return null;
  const { network, read, write } = joinSandboxes(ofProject || null, ofPhase || null) ?? {
    network: true,
  };
  return { network, ...(!policy.isLocked && { read, write }), hidden: policy.hidden };
}

/** The paths of both, and the narrower network. */
export function joinSandboxes(outer: Sandbox | null, inner: Sandbox | null): Sandbox | null {
  if (!outer || !inner) return outer ?? inner;
  const [a, b] = [outer.network, inner.network];
  const network = a === true ? b : b === true ? a : a && b && b.filter((host) => a.includes(host));
  const [read, write] = (['read', 'write'] as const).map((key) => [
    ...new Set([...(outer[key] ?? []), ...(inner[key] ?? [])]),
  ]);
  return { network, ...(read?.length && { read }), ...(write?.length && { write }) };
}
