import * as yaml from 'yaml';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import {
  copyShipped,
  formatProblem,
  installedPath,
  parseDocument,
  type Settings,
} from '@helix/project';
import { decodeText } from '@helix/text';
import type { Api } from '../jobs/api.ts';
import { isJobError, JobError } from '../jobs/job-error.ts';
import { freezeFolder, type FrozenProject } from '../jobs/submit/source.ts';
import { HttpError } from '../web/http-error.ts';

const TEMPLATE = ['config', 'templates', 'simple'];
/** The agent of this name, if there is one, is the consultant. */
export const CHAT_AGENT = 'chat';

/** What a chat adds to the operator's files to make a project. */
export interface Draft {
  /** Unless `phases` has one. */
  name?: string;
  request: string;
  /** The text of `phases.yaml`. Without it, the phases are those of the simple template. */
  phases?: string;
  /** A consultant's turn changes no code and tells nobody. */
  isTurn?: boolean;
}

/** The operator's files, which every project of a chat starts as a copy of. */
function baseFolder({ home }: Settings): string {
  return path.join(home, 'chat');
}

export function projectFolder({ home }: Settings, id: string): string {
  return path.join(home, 'projects', `chat-${id}`);
}

export async function writeProject(
  settings: Settings,
  folder: string,
  draft: Draft,
): Promise<void> {
  const base = baseFolder(settings);
  const definition = await defineProject(settings, draft);
  const copying = { recursive: true, verbatimSymlinks: true };
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (draft.phases === undefined) copyShipped(installedPath(...TEMPLATE), folder);
  if (existsSync(base)) await cp(`${base}${path.sep}`, folder, copying);

  const files = {
    'project.yaml': definition,
    'request.md': `${draft.request}\n`,
    'phases.yaml': draft.phases,
  };
  for (const [name, text] of Object.entries(files)) {
    if (text === undefined) continue;
    // It may be a link, and writing through that would change the operator's own file.
    await rm(path.join(folder, name), { force: true });
    await writeFile(path.join(folder, name), text);
  }
  await rm(path.join(folder, 'project.yml'), { force: true });
}

/** A plan was checked before, so any error is in the operator's files, and the error says where. */
export async function freezeProject(api: Api, folder: string): Promise<FrozenProject> {
  return freezeFolder(api, { project_path: folder }).catch((error: unknown) => {
    if (!isJobError(error, 'invalid')) throw error;
    const where = `The operator's files in ${baseFolder(api.settings)} have errors.`;
    throw new JobError('invalid', `${where}\n${error.message}`);
  });
}

/** For a project that is only checked or frozen, and needs no folder afterwards. */
export async function withProject<T>(
  settings: Settings,
  draft: Draft,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  const parent = projectFolder(settings, randomBytes(8).toString('hex'));
  try {
    const folder = path.join(parent, 'chat');
    await writeProject(settings, folder, draft);
    return await use(folder);
  } finally {
    await rm(parent, { recursive: true, force: true });
  }
}

async function defineProject(settings: Settings, { name, isTurn }: Draft): Promise<string> {
  const document = await readBaseDefinition(settings);
  if (name !== undefined && !document.has('project')) document.set('name', name);
  if (!document.has('budget') && !document.hasIn(['config', 'budget'])) {
    const template = await readFile(installedPath(...TEMPLATE, 'project.yaml'), 'utf8');
    document.set('budget', yaml.parseDocument(template).getIn(['config', 'budget']));
  }
  if (isTurn) for (const key of ['repo', 'setup']) document.delete(key);

  // The copy lies elsewhere, so a relative path would lead astray.
  for (const key of [['repo'], ['repo', 'path']]) {
    const source = document.getIn(key);
    if (typeof source !== 'string' || /^(~|[^/]+:)/.test(source)) continue;
    document.setIn(key, path.resolve(baseFolder(settings), source));
  }
  return document.toString({ lineWidth: 0 });
}

async function readBaseDefinition(settings: Settings): Promise<yaml.Document> {
  const names = ['project.yaml', 'project.yml'];
  const file = names.map((name) => path.join(baseFolder(settings), name)).find(existsSync);
  if (file === undefined) return new yaml.Document({});
  const text = decodeText(await readFile(file));
  const { problems, value } = parseDocument(text, file, settings.limits);
  if (problems.length > 0) throw new HttpError(500, problems.map(formatProblem).join('\n'));
  if (value === null) return new yaml.Document({});
  const document = yaml.parseDocument(text);
  if (yaml.isMap(document.contents)) return document;
  throw new HttpError(500, `${file} must hold keys with values, such as "config: {agent: codex}".`);
}
