// A repository may have an `output/` of its own. A new file there is then work on the code, unless
// git ignores it or the phase declares it as its output.
import type { Phase } from '@helix/model';
import type { WorkTree } from './stage.ts';

/** Globs, from the checkout's root, of the files in `folder` that the phase is known to hand on. */
export function outputGlobsOf({ outputs, work, generates, type }: Phase, folder: string): string[] {
  // These write a plan or a verdict, under names that their gates know.
  if (generates || type === 'review') return [`${folder}/**/*`];
  const answer = work?.kind === 'agent' && work.answerFile ? [work.answerFile] : [];
  return [...outputs, ...answer].map((glob) => `${folder}/${glob}`);
}

/** The index's files below a folder, by their paths from there. */
export async function filesIn({ git }: WorkTree, folder: string): Promise<Set<string>> {
  const names = await git.list(['ls-files', '-z', '--', `:(literal)${folder}/`]);
  return new Set(names.map((name) => name.slice(folder.length + 1)));
}
