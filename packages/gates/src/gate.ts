import type { Advice, Doubt, FailureOwner, Phase, TestEdit } from '@helix/model';
import type { GateOptions, GateType } from '@helix/project';
import type { GateInput } from './gate-input.ts';

export interface Gate<Type extends GateType> {
  /** A paragraph for an agent's prompt: what this gate wants, and in what format. */
  describe(options: GateOptions[Type], phase: Pick<Phase, 'outputs' | 'demo'>): string;
  /** Throws only if the machine fails it. Whatever is wrong with the work is a `Failure`. */
  check(options: GateOptions[Type], input: GateInput): Promise<GateOutcome>;
}

export type Details = Record<string, unknown>;

export type GateOutcome = Pass | Failure | Misconfiguration;

export interface Pass {
  kind: 'passed';
  message: string;
  details: Details;
  /** It found nothing that it could check. */
  unchecked?: true;
  question?: string;
  advice?: Advice;
  /** With any of these, it is a pass only if a person approves. */
  reasons?: Reason[];
  edits?: TestEdit[];
  /** For the agent, if the reasons send the result back. */
  logTail?: string;
  /** The tests that fail without the change, and pass with it. */
  proof?: string[];
}

/** Why a gate can't vouch for a result. */
export interface Reason extends Pick<Doubt, 'after'> {
  message: string;
}

export interface Failure {
  kind: 'failed';
  /** What to change, with file and line where there is one. */
  message: string;
  details: Details;
  blame: FailureOwner;
  /** The end of a command's output, with nothing of the hidden files in it. */
  logTail?: string;
  /** Its command could not listen on a port, which another check may have held. */
  portTaken?: boolean;
}

/** No attempt could pass. The reason names the fix. */
export interface Misconfiguration {
  kind: 'misconfigured';
  reason: string;
}

export function pass(message: string, details: Details = {}): Pass {
  return { kind: 'passed', message, details };
}

/** Stops no phase, and is never shown as a pass. The message says why nothing was checked. */
export function notChecked(message: string, details: Details = {}): Pass {
  return { ...pass(message, details), unchecked: true };
}

/** The result is missing, unreadable or against the rules: the phase's own fault. */
export function fail(message: string, details: Details = {}): Failure {
  return { kind: 'failed', message, details, blame: 'own' };
}

/** A real verdict on the work, which `rework` may send to an earlier phase. */
export function failUpstream(message: string, details: Details = {}): Failure {
  return { kind: 'failed', message, details, blame: 'upstream' };
}

export function misconfigured(reason: string): Misconfiguration {
  return { kind: 'misconfigured', reason };
}
