import type { CategoryRule, FileCategory, MergeTask, TaskResult } from '@helix/model';
import { type ChangeType, changeTypeOf, classifier } from '@helix/project';
import { decodeText, fenced } from '@helix/text';
import { type Entry, openWorkspace, type TaskContext } from '@helix/workspace';

const LISTED_FILES = 300;
const QUOTED_BYTES = 60_000;

/** What a panel reviews. */
export interface Change {
  type: ChangeType;
  files: ChangedFile[];
}

interface ChangedFile {
  path: string;
  category: FileCategory;
  /** In a folder project: the dependency that wrote it. */
  source?: { phase: string; entry: Entry };
}

/** In a repository, all that differs from the base. Else its direct dependencies' outputs. */
export async function findChange(
  task: MergeTask,
  context: TaskContext,
  categories: readonly CategoryRule[],
): Promise<Change | TaskResult> {
  const found: Omit<ChangedFile, 'category'>[] = [];
  if (task.project.repo) {
    const opened = await openWorkspace(task, context, { result: null });
    if (opened.kind === 'refused') return opened.ending;
    for (const { path } of (await opened.workspace.upstreamChanges()) ?? []) found.push({ path });
  } else {
    for (const { id, result } of task.upstream.filter((it) => it.relation === 'dependency')) {
      for (const entry of await context.files.getTree(result.tree)) {
        found.push({ path: entry.path, source: { phase: id, entry } });
      }
    }
  }
  const classify = classifier(categories);
  const files = found.map((file) => ({ ...file, category: classify(file.path) }));
  return { type: changeTypeOf(files.map(({ category }) => category)), files };
}

/** Markdown for the reviewers. In a repository their prompt goes on with the diff. */
export async function describeChange(change: Change, context: TaskContext): Promise<string> {
  const { type, files } = change;
  const rest = files.length - LISTED_FILES;
  const list = files
    .slice(0, LISTED_FILES)
    .map(({ path, category }) => `- ${category}: ${JSON.stringify(path)}`);
  return [
    '## The change',
    `Change type: ${type}`,
    [...list, ...(rest > 0 ? [`- and ${rest} more`] : [])].join('\n') || 'No file was changed.',
    ...(await quoteFiles(files.slice(0, LISTED_FILES), context)),
  ].join('\n\n');
}

async function quoteFiles(files: ChangedFile[], context: TaskContext): Promise<string[]> {
  const quotes: string[] = [];
  let room = QUOTED_BYTES;
  for (const { path, source } of files) {
    if (!source) continue;
    const { phase, entry } = source;
    const fits = entry.kind === 'file' && entry.size <= room;
    const text = fits ? decodeText(await context.files.readBytes(entry.hash)) : null;
    const isShown = text !== null && !/[\0\uFFFD]/.test(text);
    if (isShown) room -= Buffer.byteLength(text);
    quotes.push(
      `### ${JSON.stringify(path)}, from phase ${JSON.stringify(phase)}`,
      isShown ? fenced(text) : 'It is too large to show here, or not text. Read it in your inputs.',
    );
  }
  return quotes;
}
