// The commands that fill a tree's environment: uv's or Poetry's for their lockfiles, else pip's.
import path from 'node:path';
import { shellWord } from '@helix/text';
import { findProgram } from '../../process/programs.ts';
import type { Step } from '../setup-target.ts';
import { WHOLE_TREE } from '../step.ts';
import { at, type TreeFiles } from '../tree-files.ts';
import type { PythonProject } from './project.ts';
import { nameOf, pinsOf } from './requirements.ts';

const KEY = [
  '**/{pyproject.toml,uv.toml,uv.lock,poetry.toml,poetry.lock,setup.cfg,tox.ini,.python-version}',
  '**/*{requirements,constraints}*.txt',
  '**/requirements/**',
  '**/*.{whl,tar.gz}',
];
/** For a `setup.py`, whose extras only its build knows. An installer passes over those that it lacks. */
const USUAL_EXTRAS = ['test', 'tests', 'testing'];

export class Installer {
  readonly #files: TreeFiles;
  readonly #projects: PythonProject[];
  readonly #has: (program: string) => boolean;
  readonly #usesUv: boolean;
  readonly #env: Record<string, string>;

  constructor(files: TreeFiles, projects: PythonProject[], venv: string, searchPath: string) {
    this.#files = files;
    this.#projects = projects;
    this.#has = (program) => findProgram(program, searchPath, files.root) !== null;
    // uv ignores pip's settings, such as a private index, so it serves only projects that chose it.
    this.#usesUv =
      this.#has('uv') &&
      projects.some(
        ({ folder }) =>
          files.has(folder, 'uv.lock') || at(files.toml(folder, 'pyproject.toml'), 'tool.uv'),
      );
    this.#env = {
      VIRTUAL_ENV: venv,
      PATH: `${venv}/bin:${searchPath}`,
      UV_PROJECT_ENVIRONMENT: venv,
      // An edit to a hard link would reach uv's cache, and through it every other environment.
      UV_LINK_MODE: 'copy',
      // With their defaults, these take minutes to find that there is no network.
      UV_HTTP_RETRIES: '1',
      PIP_RETRIES: '1',
      PIP_DISABLE_PIP_VERSION_CHECK: '1',
      PIP_NO_INPUT: '1',
    };
  }

  /** uv picks a Python that the project accepts, which the one on `PATH` may not be. */
  createEnvironment(folder: string): Step | null {
    return this.#usesUv ? this.#step('uv venv --quiet "$VIRTUAL_ENV"', folder, null) : null;
  }

  /** Installs all that a project needs apart from the tree's own packages. Null if that is nothing. */
  dependencies(project: PythonProject): Step | null {
    const { folder, needs } = project;
    const family = this.#familyOf(project);
    const local = family.flatMap((it) => it.needs.localFolders);
    const key = local.includes('.') ? WHOLE_TREE : [...KEY, ...local];
    const sync = this.#syncCommand(project);
    if (sync) {
      const run = `${sync.run} ${sync.withoutProject}`;
      const download = run.startsWith('uv ') ? `${run} --frozen` : undefined;
      return { ...this.#step(run, folder, key), download };
    }

    const own = new Set(this.#projects.map(({ name }) => nameOf(name ?? '')));
    const requirements = family.flatMap((it) =>
      it.needs.requirements
        .filter((name) => name.startsWith('./') || !own.has(nameOf(name)))
        .map((name) =>
          name.startsWith('./') ? fromFolder(folder, path.join(it.folder, name)) : name,
        ),
    );
    // One call for each file, since a file with hashes lets nothing else be installed with it.
    const lines = needs.files.map((name) => this.#pip(['-r', name]));
    const pins = pinsOf(folder, this.#files);
    if (requirements.length > 0 && pins.length === 0) lines.push(this.#pip(requirements));
    if (requirements.length > 0 && pins.length > 0) {
      const file = '"$VIRTUAL_ENV/locked.txt"';
      lines.push(`printenv LOCKED_VERSIONS > ${file}`, `${this.#pip(requirements)} -c ${file}`);
    }
    if (lines.length === 0) return null;
    const step = this.#step(lines.join(' && '), folder, key);
    const wanted = [...needs.files.flatMap((name) => ['-r', name]), ...requirements];
    const download = `python3 -Im pip download --dest "$WHEELS" ${line(wanted)}`;
    return { ...step, download, env: { ...step.env, LOCKED_VERSIONS: pins.join('\n') } };
  }

  /** Installs the project and its members so that they are imported from the tree. */
  packages(project: PythonProject, hasDependencies: boolean): Step | null {
    const { folder } = project;
    const packages = this.#familyOf(project).filter(({ isPackage }) => isPackage);
    if (packages.length === 0) return null;
    const sync = hasDependencies && this.#syncCommand(project);
    if (sync) return this.#step(sync.run, folder, null);
    const editable = packages.flatMap((it) => {
      const isDynamic = this.#files.has(it.folder, 'setup.py') && it.needs.extras.length === 0;
      const extras = isDynamic && it === project ? `[${USUAL_EXTRAS.join(',')}]` : '';
      return ['-e', fromFolder(folder, it.folder) + extras];
    });
    return this.#step(
      this.#pip([...(hasDependencies ? [] : ['--no-deps']), ...editable]),
      folder,
      null,
    );
  }

  pytest(): Step {
    return this.#step(this.#pip(['pytest']), '.', KEY);
  }

  /** Succeeds if a package index can be reached. */
  probeIndex(): Step {
    return this.#step(
      `${this.#pip(['--no-deps', 'pytest'])} --target "$VIRTUAL_ENV/probe"`,
      '.',
      null,
    );
  }

  #syncCommand(project: PythonProject): { run: string; withoutProject: string } | null {
    const { folder, needs } = project;
    const flags = (flag: string, names: string[]): string[] => names.flatMap((it) => [flag, it]);
    const extras = flags('--extra', needs.extras);
    if (this.#files.has(folder, 'uv.lock') && this.#has('uv')) {
      // Unlike --locked and --frozen, this takes a dependency that was just added, as `uv run` does.
      const words = ['--inexact', '--all-packages', ...extras, ...flags('--group', needs.groups)];
      return { run: `uv sync ${line(words)}`, withoutProject: '--no-install-workspace' };
    }
    if (this.#files.has(folder, 'poetry.lock') && this.#has('poetry')) {
      const words = [
        '--no-interaction',
        ...flags('--extras', needs.extras),
        ...flags('--with', needs.groups),
      ];
      return { run: `poetry install ${line(words)}`, withoutProject: '--no-root' };
    }
    return null;
  }

  #familyOf({ folder }: PythonProject): PythonProject[] {
    return this.#projects.filter(({ owner }) => owner === folder);
  }

  #pip(words: string[]): string {
    return `${this.#usesUv ? 'uv' : 'python -Im'} pip install ${line(words)}`;
  }

  #step(run: string, folder: string, key: Step['key']): Step {
    return { run, folder, key, env: this.#env };
  }
}

function fromFolder(folder: string, target: string): string {
  return folder === target ? '.' : `./${path.relative(folder, target)}`;
}

function line(words: string[]): string {
  return words.map(shellWord).join(' ');
}
