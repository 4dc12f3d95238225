import type { MergeTask, TaskResult } from '@helix/model';
import { routeDomains } from '@helix/project';
import { decodeText } from '@helix/text';
import { gatherInputs, type TaskContext } from '@helix/workspace';

const RECORD = 'expert-selection.json';

/** Chooses a meeting's experts by the request, which may only now have come from an earlier phase. */
export async function selectExperts(task: MergeTask, { files }: TaskContext): Promise<TaskResult> {
  const { request: usual = '', byName = false, candidates = [] } = task.phase.selection ?? {};
  const inputs = await gatherInputs(task, files);
  if (inputs.kind === 'refused') return inputs.ending;
  const file = inputs.input.find(({ path }) => path === 'request.md');
  const given = file?.kind === 'file' ? decodeText(await files.readBytes(file.hash)).trim() : '';

  const matches = routeDomains(given || usual, candidates);
  const chosen = byName ? candidates : matches.map(({ domain }) => domain);
  const record = {
    selected_by: byName ? 'domain_experts' : 'keywords',
    experts: chosen.map(({ domain }) => domain),
    keywords: Object.fromEntries(matches.map(({ domain, keywords }) => [domain.domain, keywords])),
  };
  const bytes = Buffer.from(`${JSON.stringify(record, null, 2)}\n`);
  const hash = await files.putBytes(bytes);
  const tree = await files.putTree([
    { kind: 'file', path: RECORD, hash, size: bytes.length, executable: false },
  ]);
  return { kind: 'done', result: { tree, selected: chosen.map(({ phase }) => phase) } };
}
