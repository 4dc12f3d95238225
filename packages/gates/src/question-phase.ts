import { type AgentWork, childPhase, type MergeChild, type Phase } from '@helix/model';
import { decodeText } from '@helix/text';
import type { Entry, FileStore } from '@helix/workspace';

export const ANSWER_FILE = 'answer.md';

/** A child that asks an agent one question. If it fails, its parent decides what follows. */
export function questionPhase(parent: Phase, name: string, work: AgentWork): Phase {
  return childPhase(parent, {
    id: `${parent.id}/${name}`,
    name: `${parent.name}: ${name}`,
    folder: `${parent.folder}/meeting/${name}`,
    type: parent.type,
    work: { ...work, answerFile: ANSWER_FILE },
    optional: true,
  });
}

/** The final answer of such a child. Null if it failed. */
export async function answerOf({ result }: MergeChild, files: FileStore): Promise<string | null> {
  const entries = result ? await files.getTree(result.tree) : [];
  const entry = entries.find(({ path }) => path === ANSWER_FILE);
  return entry?.kind === 'file' ? decodeText(await files.readBytes(entry.hash)) : null;
}

export async function storeText(path: string, text: string, files: FileStore): Promise<Entry> {
  const bytes = Buffer.from(text);
  const hash = await files.putBytes(bytes);
  return { kind: 'file', path, hash, size: bytes.length, executable: false };
}

export function storeJson(path: string, value: unknown, files: FileStore): Promise<Entry> {
  return storeText(path, `${JSON.stringify(value, null, 2)}\n`, files);
}
