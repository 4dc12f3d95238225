import path from 'node:path';
import { quote } from '../documents/problem.ts';
import type { ProjectFolder } from '../folder/project-folder.ts';
import type { TreeFile } from '../freezer.ts';
import { cleanGlob, escapes } from '../globs.ts';
import type { RawPhase } from './raw-phase.ts';
import type { Scope } from './scope.ts';

const INSTRUCTION_FILES = ['CLAUDE.md', 'AGENTS.md'];

export interface Task {
  instructions: string;
  request: string;
}

/**
 * What an agent is asked to do. An instruction file that goes into the prompt is taken out of
 * `files`, or the agent would read it twice.
 */
export function readTask(
  raw: RawPhase,
  folder: string,
  files: Map<string, TreeFile>,
  scope: Scope,
): Task {
  const project = scope.files.folder;
  const textOf = (name: string): string => {
    const source = files.get(name)?.source;
    return source ? (project.readText(path.relative(project.root, source))?.trim() ?? '') : '';
  };
  const { prompt = '', description = '' } = raw.keys;
  let instructions = paragraphs(readTemplate(raw, folder, scope), prompt);
  if (instructions === '') {
    instructions = INSTRUCTION_FILES.map(textOf).find(Boolean) ?? '';
    for (const name of INSTRUCTION_FILES) if (textOf(name) === instructions) files.delete(name);
  }
  // The project's instructions are the same for all phases; the description tells them apart.
  if (instructions === '') instructions = paragraphs(projectInstructions(scope), description);
  return { instructions, request: textOf('input/request.md') || scope.rules.request };
}

function projectInstructions({ files }: Scope): string {
  for (const name of INSTRUCTION_FILES) {
    const text = files.folder.readText(name);
    if (text?.trim() && !files.isHidden(name)) return text;
  }
  return '';
}

function readTemplate(
  { keys, location }: RawPhase,
  folder: string,
  { files, installation }: Scope,
): string {
  if (keys.template === undefined) return '';
  const name = cleanGlob(keys.template);
  const label = `template ${quote(keys.template)}`;
  if (escapes(name)) {
    location.at('template').error(`${label} is outside the project. Copy it into the project.`);
    return '';
  }
  const inConfig = [`config/${name}`, ...(name.startsWith('config/') ? [name] : [])];
  const own = [name, `${folder}/${name}`, `templates/${name}`, ...inConfig].find(
    isFileOf(files.folder),
  );
  const shipped = inConfig.find(isFileOf(installation));
  if (own !== undefined && files.isHidden(own)) {
    location.at('template').error(`${label} is hidden from attempts, so it can't be their prompt.`);
  } else if (own !== undefined) return files.folder.readText(own) ?? '';
  else if (shipped !== undefined) return installation.readText(shipped) ?? '';
  else
    location.at('template').warn(`${label} is not in the project or in config/, and is ignored.`);
  return '';
}

function isFileOf(folder: ProjectFolder): (file: string) => boolean {
  return (file) => folder.findInside(file)?.stats.isFile() ?? false;
}

function paragraphs(...texts: string[]): string {
  return texts
    .map((text) => text.trim())
    .filter(Boolean)
    .join('\n\n');
}
