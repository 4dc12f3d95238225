import path from 'node:path';
import { type FileStore, storeFiles } from '@helix/files';
import {
  type Freezer,
  type LoadOptions,
  loadProject,
  type LoadResult,
  type RepoRequest,
  type RepoSettingsReader,
  type Settings,
} from '@helix/project';
import { freezeRepo, inThread, OUT_OF_MEMORY, readRepoSettings } from '@helix/workspace';
import { checkRepository } from '../allowed-roots.ts';
import { JobError } from '../job-error.ts';

/** Files up to this size are read in less time than a thread takes to start. */
const SMALL_BYTES = 128 * 1024;

/** Plain data, so that it can be sent to another thread. */
export interface LoadRequest {
  folder: string;
  isUpload: boolean;
  onlyChecks?: true;
  /** In place of the project's base: that commit, the one whose `.helix.yaml` counts, and further files to hide. */
  startsAt?: { base: string; settings: string; hidden: string[] };
  settings: Pick<Settings, 'home' | 'allowedRoots'>;
  options: Pick<
    LoadOptions,
    'limits' | 'agent' | 'model' | 'phases' | 'redo' | 'repo' | 'params' | 'request'
  >;
}

/** Reads a project and stores its files, on the calling thread. */
export function load(files: FileStore, request: LoadRequest): Promise<LoadResult> {
  return loadProject(request.folder, {
    ...request.options,
    home: request.settings.home,
    freezer: request.onlyChecks ? undefined : freezerOf(files, request),
    readRepoSettings: readerOf(request),
  });
}

function freezerOf(files: FileStore, request: LoadRequest): Freezer {
  return {
    tree: (sources) => storeFiles(files, sources, request.options.limits),
    blob: (bytes) => files.putBytes(bytes),
    repo: (repo) => {
      checkSource(repo.source, request);
      const wanted = request.startsAt ? startingAt(repo, request.startsAt) : repo;
      return freezeRepo(files, wanted, (submodule) => checkSource(submodule, request));
    },
  };
}

function startingAt(
  repo: RepoRequest,
  { base, hidden }: Required<LoadRequest>['startsAt'],
): RepoRequest {
  if (hidden.length === 0) return { ...repo, base };
  const paths = new Set(hidden);
  return { ...repo, base, hides: (file) => paths.has(file) || Boolean(repo.hides?.(file)) };
}

function readerOf(request: LoadRequest): RepoSettingsReader {
  return async (repo, maxBytes) => {
    try {
      checkSource(repo.source, request);
    } catch (error) {
      return { kind: 'unreachable', reason: (error as Error).message };
    }
    if (!request.startsAt) return readRepoSettings(repo, maxBytes);
    const answer = await readRepoSettings({ ...repo, base: request.startsAt.settings }, maxBytes);
    // Without a commit, the loader does not hold it against the base.
    return answer.kind === 'read' ? { ...answer, commit: null } : answer;
  };
}

function checkSource(source: string, { settings, isUpload }: LoadRequest): void {
  // A path in an upload means a place on the sender's machine, never one on ours.
  if (isUpload && path.isAbsolute(source)) {
    throw new Error('An uploaded project must name its repository by repo.url.');
  }
  checkRepository(settings, source);
}

/** Reads a project and stores its files: on a thread, if one of its documents is large. */
export async function loadInThread(files: FileStore, request: LoadRequest): Promise<LoadResult> {
  const { options } = request;
  if (options.limits.documentBytes <= SMALL_BYTES) return load(files, request);

  // Only the loader knows which files it reads. It refuses a large one before it stores anything.
  const limits = { ...options.limits, documentBytes: SMALL_BYTES };
  const result = await load(files, { ...request, options: { ...options, limits } });
  if (!result.problems.some(({ code }) => code === 'too-large')) return result;

  const loaded = await inThread<LoadResult>('loader', request);
  if (loaded !== OUT_OF_MEMORY) return loaded;
  throw new JobError(
    'too-large',
    'The API has too little memory to read this project. Split the project, or start the API ' +
      'with a larger --max-old-space-size in NODE_OPTIONS.',
  );
}
