// A job as a JUnit report for CI: a suite for each phase, with its gates, steps and tests as cases.
import { stripVTControlCharacters } from 'node:util';
import type { FileStore } from '@helix/files';
import type { Result } from '@helix/model';
import type { Evidence, TestCase } from '@helix/project';
import type { StoredJob } from '@helix/store';
import { decodeText } from '@helix/text';
import { acceptedResult, type StoredPhase } from '../graph.ts';
import { resultOfRuns, runsByAttempt } from './attempts.ts';
import { evidenceOf } from './evidence.ts';
import { filesOf, shownPhases } from './job.ts';

interface Case {
  group: 'phase' | 'gates' | 'steps' | 'tests' | 'runs';
  name: string;
  /** `error`: nothing is known about the work. */
  status: TestCase['status'] | 'error';
  message?: string;
}

const ELEMENTS = { failed: 'failure', error: 'error', skipped: 'skipped' };

export async function junitOf(stored: StoredJob, files: FileStore): Promise<string> {
  const suites: { name: string; seconds: number; cases: Case[] }[] = [];
  for (const phase of shownPhases(stored)) {
    const { id, startedAt, completedAt } = phase.record;
    const lastAttempt = [...runsByAttempt(stored, id).values()].at(-1) ?? [];
    const result = acceptedResult(phase) ?? resultOfRuns(lastAttempt);
    const evidence = await evidenceOf(result, files);
    const cases = [
      caseOfPhase(phase),
      ...casesOfGates(phase),
      ...(evidence ? casesOfEvidence(evidence) : []),
      ...(evidence && result ? await casesOfReports(evidence, result, files) : []),
    ];
    const seconds =
      startedAt === null || completedAt === null ? 0 : (completedAt - startedAt) / 1000;
    // CI must not turn red over a phase that was allowed to fail.
    suites.push({
      name: id,
      seconds,
      cases: phase.definition.optional ? cases.map(excused) : cases,
    });
  }
  suites.push(
    ...suiteOfJob(
      stored,
      suites.flatMap(({ cases }) => cases),
    ),
  );
  const lines = suites.flatMap(({ name, seconds, cases }) => [
    `  <testsuite name="${escape(name)}" ${countsOf(cases)} time="${seconds}">`,
    ...cases.map((it) => `    ${elementOf(name, it)}`),
    '  </testsuite>',
  ]);
  const all = countsOf(suites.flatMap(({ cases }) => cases));
  const head = `<testsuites name="${escape(stored.job.project)}" ${all}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', head, ...lines, '</testsuites>', ''].join('\n');
}

/** A job that was cancelled, still runs or was not delivered has no failed phase, and is no pass. */
function suiteOfJob(
  { job }: StoredJob,
  cases: Case[],
): { name: string; seconds: number; cases: Case[] }[] {
  const isRed = cases.some(({ status }) => status === 'failed' || status === 'error');
  if (isRed || job.status === 'completed') return [];
  const message = job.outcome?.error ?? `The job is ${job.outcome?.status ?? job.status}.`;
  return [
    {
      name: 'job',
      seconds: 0,
      cases: [{ group: 'phase', name: job.id, status: 'error', message }],
    },
  ];
}

function caseOfPhase({ record: { id: name, stage, loop } }: StoredPhase): Case {
  if (stage.name === 'completed') return { group: 'phase', name, status: 'passed' };
  if (stage.name === 'failed') {
    return {
      group: 'phase',
      name,
      status: loop.isOutOfBenches ? 'error' : 'failed',
      message: stage.error,
    };
  }
  const message = stage.name === 'skipped' ? stage.reason : `It is ${stage.name}.`;
  return { group: 'phase', name, status: 'skipped', message };
}

function casesOfGates({ record }: StoredPhase): Case[] {
  return record.gates.map(({ gate, passed, unchecked, message }) => ({
    group: 'gates',
    name: gate,
    status: unchecked ? 'skipped' : passed ? 'passed' : 'failed',
    message,
  }));
}

function casesOfEvidence({ steps, tests = [], repeat }: Evidence): Case[] {
  const statuses = { passed: 'passed', failed: 'failed', broken: 'error' } as const;
  const failures = new Map(repeat?.failures.map(({ run, message }) => [run, message]));
  const isOutvoted = repeat !== undefined && repeat.passed >= repeat.needed;
  const runs = Array.from({ length: repeat?.runs ?? 0 }, (_, n): Case => {
    const message = failures.get(n + 1);
    const run: Case = {
      group: 'runs',
      name: `run ${n + 1}`,
      status: message ? 'failed' : 'passed',
      message,
    };
    return isOutvoted ? excused(run) : run;
  });
  return [
    ...steps.map(({ step, status, message }, n): Case => ({
      group: 'steps',
      name: `${n + 1}. ${step}`,
      status: statuses[status],
      message,
    })),
    ...tests.map((test): Case => ({ group: 'tests', ...test })),
    ...runs,
  ];
}

/** The tests in the JUnit files that the run itself wrote. */
async function casesOfReports(
  { reports }: Evidence,
  result: Result,
  files: FileStore,
): Promise<Case[]> {
  const cases: Case[] = [];
  for (const entry of reports.length > 0 ? await filesOf(result, files) : []) {
    if (entry.kind !== 'file' || !reports.includes(entry.path)) continue;
    const { readJunit } = await import('@helix/gates/junit');
    const text = decodeText(await files.readBytes(entry.hash));
    try {
      cases.push(
        ...readJunit(text).tests.map(({ name, status, message }): Case => ({
          group: 'tests',
          name,
          status,
          message,
        })),
      );
    } catch (error) {
      cases.push({
        group: 'tests',
        name: entry.path,
        status: 'skipped',
        message: (error as Error).message,
      });
    }
  }
  return cases;
}

function excused(it: Case): Case {
  const hasFailed = it.status === 'failed' || it.status === 'error';
  return hasFailed
    ? { ...it, status: 'skipped', message: `Failed, which is allowed: ${it.message}` }
    : it;
}

function countsOf(cases: Case[]): string {
  const count = (wanted: Case['status']): number =>
    cases.filter(({ status }) => status === wanted).length;
  return `tests="${cases.length}" failures="${count('failed')}" errors="${count('error')}" skipped="${count('skipped')}"`;
}

function elementOf(phase: string, { group, name, status, message = '' }: Case): string {
  const start = `<testcase classname="${escape(`${phase}.${group}`)}" name="${escape(name)}"`;
  if (status === 'passed') return `${start}/>`;
  const [element, firstLine = ''] = [ELEMENTS[status], message.split('\n', 1)[0]];
  return `${start}><${element} message="${escape(firstLine)}">${escape(message)}</${element}></testcase>`;
}

/** XML has no way to write most control characters, which a board's log is full of. */
function escape(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
