// Adds what was recorded on a bench to an agent's result.
import { isRecord, recordsUnder } from '@helix/instruments';
import type { Result, TaskResult } from '@helix/model';
import { overlay, type TaskContext } from '@helix/workspace';
import type { AgentLogs } from './leased-bench.ts';

/** A test run adds its files and its evidence to an agent's result. The code stays the agent's. */
export function withEvidence(own: Result, testRun: TaskResult): TaskResult {
  if (!('result' in testRun)) return testRun;
  const { tree = own.tree, evidence, flashedOwnImages } = testRun.result ?? {};
  const all = [...new Set([...(own.warnings ?? []), ...(testRun.result?.warnings ?? [])])];
  const warnings = all.length > 0 ? all : undefined;
  return { ...testRun, result: { ...own, tree, evidence, flashedOwnImages, warnings } };
}

/** Lays the logs of what an agent tried on its bench over what it left. */
export async function withAgentLogs(
  own: Result | null,
  agentLogs: AgentLogs,
  { files }: TaskContext,
): Promise<Result | null> {
  const layers = await Promise.all(
    [...agentLogs].map(async ([folder, tree]) => recordsUnder(folder, await files.getTree(tree))),
  );
  if (own === null && layers.flat().length === 0) return null;
  const left = own ? await files.getTree(own.tree) : [];
  // Unless a test run has written them, records in the output came along from an earlier attempt.
  const kept = own?.evidence ? left : left.filter((entry) => !isRecord(entry));
  return { ...own, tree: await files.putTree(overlay(kept, ...layers)) };
}
