import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import {
  copyShipped,
  didYouMean,
  installedPath,
  SHIPPED_PROJECTS,
  shippedProjects,
  TEMPLATE_EXAMPLES,
} from '@helix/project';
import { withoutCredentials } from '@helix/text';
import { parseDocument } from 'yaml';
import { CliError, EXIT } from '../exit.ts';
import { displayPath, isA, isRepoUrl } from '../locate.ts';
import { copySchemas, pointToSchemas } from './schemas.ts';

export interface NewProject {
  /** The name of a folder in `config/templates/`. */
  type: string;
  request?: string;
  repo?: string;
  agent?: string;
}

export function templateTypes(): string[] {
  const root = installedPath('config', 'templates');
  const shipped = readdirSync(root).filter((name) => isA('folder', path.join(root, name)));
  return [...shipped, ...TEMPLATE_EXAMPLES, ...shippedProjects()];
}

const LEFT_BY_A_RUN = /^(status\.yaml|\.helix|build|phases\/[^/]+\/(output|failed))$/;

/** Copies a template to a folder that is new or empty, and fills it in. */
export function createProject(folder: string, project: NewProject): void {
  const types = templateTypes();
  if (!types.includes(project.type)) {
    const guess = didYouMean(project.type, types);
    const remedy = guess ? `Did you mean "${guess}"?` : `The types are: ${types.join(', ')}.`;
    throw new CliError(EXIT.usage, `There is no project type "${project.type}". ${remedy}`);
  }
  if (existsSync(folder) && !(isA('folder', folder) && readdirSync(folder).length === 0)) {
    throw new CliError(EXIT.usage, `${displayPath(folder)} already exists. Choose another name.`);
  }
  if (project.repo !== undefined && !isA('folder', project.repo)) {
    const remedy = isRepoUrl(project.repo)
      ? ' Leave it out, and write `repo: { url: … }` into project.yaml.'
      : '';
    const named = withoutCredentials(project.repo);
    throw new CliError(EXIT.usage, `--repo names ${named}, which is not a folder.${remedy}`);
  }
  try {
    const home = homeOf(project.type);
    copyShipped(installedPath(home, project.type), folder, (file) => !LEFT_BY_A_RUN.test(file));
    fillIn(folder, project);
    pointToSchemas(folder, readdirSync(folder, { recursive: true, encoding: 'utf8' }));
    copySchemas(folder);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

function homeOf(type: string): string {
  if (shippedProjects().includes(type)) return SHIPPED_PROJECTS;
  return TEMPLATE_EXAMPLES.includes(type) ? 'examples' : 'config/templates';
}

// Values go in through the YAML library, so that no name or path can change the file's meaning.
function fillIn(folder: string, { type, request, repo, agent }: NewProject): void {
  const file = path.join(folder, 'project.yaml');
  const document = parseDocument(existsSync(file) ? readFileSync(file, 'utf8') : '');
  document.setIn(['project', 'name'], path.basename(folder));
  document.setIn(['project', 'type'], type);
  if (agent !== undefined) document.setIn(['config', 'agent'], agent);
  // An example's stand-in for an agent could not carry out a request.
  else if (request !== undefined && TEMPLATE_EXAMPLES.includes(type)) document.delete('config');
  if (repo !== undefined) {
    // A relative path lets the project be committed and moved along with what it refers to.
    const location = path.isAbsolute(repo) ? repo : path.relative(folder, repo) || '.';
    document.setIn(['repo', 'path'], location);
  }
  writeFileSync(file, document.toString({ lineWidth: 0 }));
  if (request !== undefined) writeFileSync(path.join(folder, 'request.md'), `${request}\n`);
}
