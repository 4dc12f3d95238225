// The clocks by which HELIX notices a failure and gets over it. They are in one table because they
// depend on each other: clocks.test.ts states how. Tests scale them all by one factor, the setting
// `clock_scale`, which keeps those relations. Time limits that users set are never scaled.

const REAL_SPEED = {
  /** A leader that has not renewed its lease for this long can be replaced. */
  leaseMs: 4000,
  /** While the leader is busy, its lease is renewed this often. */
  leaseRenewalMs: 1000,
  /** A leader that is held up for this long counts as hung, and its lease is let run out. */
  longestStepMs: 120_000,
  /** How often a scheduler that is standing by tries to take the lease. */
  standByMs: 250,
  /** How often the leader renews its lease, lists the workers and looks for lost tasks. */
  listWorkersMs: 1000,
  /** A heartbeat this much younger than a claim is sure to know of it. */
  claimSlackMs: 3000,
  /** How long a task may lie unclaimed before its delivery is looked for. */
  unclaimedMs: 2000,
  /** A command that has waited this long for a scheduler is dropped. */
  commandLifeMs: 25_000,
  /** How much longer its sender waits, so that one taken at its last moment is still committed. */
  replyGraceMs: 5000,

  heartbeatMs: 2000,
  /** A worker that is cut off from Redis, or frozen, for this long loses its processes. */
  workerCutOffMs: 15_000,
  /** The scheduler gives the tasks of a worker that is silent for this long to another. */
  workerLostMs: 20_000,
  /** The same two, sooner, when its connection is known to be closed, as that of a killed worker is. */
  unlinkedCutOffMs: 6000,
  unlinkedLostMs: 7500,
  /** After a machine has slept, or a new scheduler has begun, workers have this long to be heard. */
  wakeUpMs: 4500,
  /** After this long, a lost worker's last heartbeat is deleted. */
  workerForgottenMs: 600_000,
  /** How often a worker checks that BullMQ's loop still takes deliveries. */
  stallCheckMs: 3000,
  /** The pause before a report that Redis did not take is sent again. */
  reportRetryMs: 500,
  /** The pause after a task threw. Without it, a passing fault would use up its redeliveries at once. */
  taskBackoffMs: 5000,
  /** How often a task that found a disk full tries again. */
  diskFullMs: 5000,
  /** How long a task may take to wind down, a bench's teardown included, once it is told to. */
  windDownMs: 60_000,
  /** How often a worker removes the workspaces that dead workers left. */
  leftoverSweepMs: 20_000,

  /** How long an agent's worker waits for the worker of its bench to answer. */
  benchConnectMs: 20_000,
  /** The worker of a bench ends a session that has not reached Redis for this long. */
  benchCutOffMs: 8000,
  /** A session that is not renewed keeps others off its bench for this long. */
  benchSessionMs: 16_000,
  /** How often a bench in quarantine is checked. */
  benchCheckMs: 10_000,
  /** How long a bench stays in quarantine that keeps failing, although it looks healthy. */
  benchRestMs: 600_000,
  /** How long phases wait for a bench in quarantine to mend, if they have no other. */
  quarantineMs: 120_000,

  /** The first wait for a throttled agent that names no time. It doubles up to the second. */
  firstThrottleMs: 30_000,
  maxThrottleMs: 900_000,
  /** How long a job waits for an API to deliver its result or send its notices. */
  apiAbsentMs: 60_000,
  /** The pause before the second try of a webhook. Later pauses are multiples of it. */
  webhookRetryMs: 500,

  /** How long a finished job stays in Redis, and how often the API looks for those that are due. */
  archiveAfterMs: 10_000,
  archiveCheckMs: 5000,

  /** How long a command that follows a job waits for the API to come back. */
  reconnectMs: 60_000,
  /** How often the local services check that their home is still theirs. */
  homeCheckMs: 5000,
};

export type Clocks = Readonly<typeof REAL_SPEED>;

/** In whole milliseconds, since Redis takes no fractions. */
export function failureClocks(scale = 1): Clocks {
  const scaled = Object.entries(REAL_SPEED).map(([name, ms]) => [name, Math.ceil(ms * scale)]);
  return Object.fromEntries(scaled) as Clocks;
}
