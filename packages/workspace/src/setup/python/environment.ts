import { lstatSync } from 'node:fs';
import path from 'node:path';
import { userCheckout } from '../../process/inherited-variables.ts';
import { findProgram, runToEnd, succeeded } from '../../process/programs.ts';
import type { FailedSetup } from '../../workspace.ts';
import type { SetupTarget } from '../setup-target.ts';
import { failureOf } from '../step.ts';
import { ENVIRONMENT_SCRIPT, type EnvironmentRequest } from './environment-script.ts';
import { modulesOf, type PythonProject } from './project.ts';
import { nameOf } from './requirements.ts';

const OWN_FOLDER = '.helix-downloads';

type Changes = Partial<Pick<EnvironmentRequest, 'create' | 'tools' | 'unbuilt' | 'wanted'>>;

/** The one Python environment of a tree. */
export class PythonEnvironment {
  readonly venv: string;
  readonly #target: SetupTarget;
  readonly #projects: PythonProject[];

  /** It lies at `place` if that is free, and else out of the way. */
  constructor(target: SetupTarget, projects: PythonProject[], place: string | null) {
    const isAbsent = (name: string): boolean =>
      !lstatSync(path.join(target.folder, name), { throwIfNoEntry: false });
    const name = place !== null && isAbsent(place) ? place : `${OWN_FOLDER}/python/venv`;
    target.setupDiff.made.push(...[OWN_FOLDER, place ?? []].flat().filter(isAbsent));
    this.venv = path.join(target.folder, name);
    this.#target = target;
    this.#projects = projects;
  }

  /** Returns those of `wanted` that the environment lacks. */
  async update(changes: Changes): Promise<string[] | FailedSetup> {
    const { task, context, folder, env, processes, setupDiff, log } = this.#target;
    const request: EnvironmentRequest = {
      venv: this.venv,
      create: false,
      borrowed: path.join(folder, OWN_FOLDER, 'python/borrowed'),
      tools: [],
      ownNames: this.#projects.flatMap(({ name }) => (name === null ? [] : nameOf(name))),
      ownModules: modulesOf(this.#projects, await this.#target.knownPaths()),
      checkout: userCheckout(task, context.environment),
      unbuilt: [],
      wanted: [],
      ...changes,
    };
    const generated = request.unbuilt.flatMap(({ versionFiles }) => versionFiles);
    setupDiff.made.push(
      ...generated.filter((it) => !lstatSync(path.join(folder, it), { throwIfNoEntry: false })),
    );
    const python = ['python3', 'python', `${this.venv}/bin/python`].find((name) =>
      findProgram(name, env.PATH ?? '', folder),
    );
    const { exit, stdout, stderr } = await runToEnd(processes, {
      argv: [python ?? 'python3', '-c', ENVIRONMENT_SCRIPT],
      cwd: folder,
      env,
      input: JSON.stringify(request),
      timeoutMs: task.phase.timeoutMs,
    });
    if (succeeded(exit)) return JSON.parse(stdout.trim().split('\n').at(-1) ?? '') as string[];
    log(`Set-up: python3 -m venv\n${stderr}`);
    return failureOf('python3 -m venv', exit);
  }
}

/** Puts an environment's programs first. */
export function activate(venv: string, env: Record<string, string>): void {
  Object.assign(env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${env.PATH}` });
}
