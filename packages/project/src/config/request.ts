// A project's request: what its job is for.
import { readdirSync, readFileSync } from 'node:fs';
import { decodeText } from '@helix/text';
import type { ProjectFolder } from '../folder/project-folder.ts';
import { installedPath } from '../installation.ts';

/** The examples from which `helix project create` starts a project, as it does from a template. */
export const TEMPLATE_EXAMPLES = ['firmware'];

/**
 * The text of `request.md`. Null if there is none, or if it is still a template's sample while the
 * user has written a description: a job would otherwise build the sample, at the user's expense.
 */
export function readRequest(folder: ProjectFolder, description = ''): string | null {
  const text = folder.readText('request.md');
  if (text === null || description.trim() === '' || folder.substitutes.has('request.md'))
    return text;
  const templates = [
    ...readdirSync(installedPath('config/templates')).map((name) => `config/templates/${name}`),
    ...TEMPLATE_EXAMPLES.map((name) => `examples/${name}`),
  ];
  const isSample = templates.some(
    (template) =>
      shipped(`${template}/request.md`).trim() === text.trim() &&
      !shipped(`${template}/project.yaml`).includes(`description: ${description.trim()}\n`),
  );
  return isSample ? null : text;
}

function shipped(file: string): string {
  try {
    return decodeText(readFileSync(installedPath(file)));
  } catch {
    return '';
  }
}
