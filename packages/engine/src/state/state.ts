import {
  type BenchOffer,
  type Clocks,
  failureClocks,
  type Phase,
  type Plan,
  type Project,
} from '@helix/model';
import type { Heap } from './heap.ts';
import type { Reuse } from './inputs.ts';
import type {
  JobRecord,
  PhaseRecord,
  PhaseState,
  RunRecord,
  ServiceName,
  SharedRecord,
} from './records.ts';

/** The stored records of unfinished jobs, with the indexes that keep each step cheap. */
export interface State {
  jobs: Map<string, Job>;
  shared: SharedRecord;
  pools: Map<string, Pool>;
  /** Tasks that have not ended, by pool and by agent key. */
  poolLoad: Map<string, number>;
  agentLoad: Map<string, number>;
  /** Counts admissions, so that the job that has waited longest for one can be found. */
  admissions: number;
  maxPhases: number;
  clocks: Clocks;
  /** Every kind of worker runs in the scheduler's process, and starts and stops with it. */
  hostsWorkers: boolean;
}

export interface Pool {
  name: string;
  service: ServiceName;
  slots: number;
  agents: string[];
  benches: BenchOffer[];
  homeIds: string[];
}

export interface Job {
  record: JobRecord;
  plan: Omit<Plan, 'phases'>;
  reuse: Reuse | null;
  nodes: Map<string, Node>;
  /** The plan's own phases. */
  top: Group;
  runs: Map<string, RunRecord>;
  /** The runs that have not ended. */
  active: Set<RunRecord>;
  queues: Map<string, ReadyQueue>;
  waiting: Set<Node>;
  lastAdmission: number;
  /** Since when it has had something to publish or tell, and no API to do it. */
  unservedSince: number | null;
}

/** Siblings. */
export interface Group {
  members: Node[];
  /** Those that are phases of the graph in their own right, and not helpers of their parent. */
  contained: Node[];
  /** How many have not ended. */
  open: number;
}

export interface Node {
  job: Job;
  phase: Phase;
  record: PhaseRecord;
  parent: Node | null;
  children: Group;
  dependencies: Node[];
  dependents: Node[];
  /** How many dependencies have not ended. */
  unmet: number;
  /** Its place among its siblings in an order that puts dependencies first. */
  order: number;
  /** The estimated time from its start to the end of the job. */
  remainingMs: number;
}

/** Ready phases with the same needs: if the first can't start, none of them can. */
export interface ReadyQueue {
  /** An entry whose stage is no longer its node's is passed over when it comes up. */
  heap: Heap<{ node: Node; stage: PhaseState }>;
  size: number;
}

export function createState(
  shared: SharedRecord | null,
  maxPhases: number,
  clocks = failureClocks(),
  hostsWorkers = false,
): State {
  return {
    jobs: new Map(),
    shared: shared ?? emptyShared(),
    pools: new Map(),
    poolLoad: new Map(),
    agentLoad: new Map(),
    admissions: 0,
    maxPhases,
    clocks,
    hostsWorkers,
  };
}

export function emptyShared(): SharedRecord {
  return { throttles: {}, benches: {}, services: 0 };
}

export function createJob(record: JobRecord, plan: Job['plan'], reuse: Reuse | null): Job {
  return {
    record,
    plan,
    reuse,
    nodes: new Map(),
    top: { members: [], contained: [], open: 0 },
    runs: new Map(),
    active: new Set(),
    queues: new Map(),
    waiting: new Set(),
    lastAdmission: 0,
    unservedSince: null,
  };
}

export function projectOf({ job, phase }: Node): Project {
  const project = job.plan.projects[phase.project];
  if (!project) throw new Error(`Phase "${phase.id}" belongs to no project of its job.`);
  return project;
}

/** The node, its parent, and so on up to one of the plan's own phases. */
export function selfAndParents(node: Node | null): Node[] {
  return node ? [node, ...selfAndParents(node.parent)] : [];
}

/** Reads a record whose keys users choose, and which may thus be `constructor`. */
export function getOwn<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
