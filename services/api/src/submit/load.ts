import path from 'node:path';
import { storeFiles, type FileStore } from '@helix/files';
import { loadProject } from '@helix/project';
import type {
  Freezer,
  LoadOptions,
  LoadResult,
  RepoSettingsReader,
  Settings,
} from '@helix/project';
import { freezeRepo, readRepoSettings } from '@helix/workspace';
import { checkRepository } from './allowed-roots.ts';

/** Plain data, so that it can be sent to another thread. */
export interface LoadRequest {
  folder: string;
  isUpload: boolean;
  settings: Pick<Settings, 'home' | 'allowedRoots'>;
  options: Pick<LoadOptions, 'limits' | 'model' | 'phases' | 'redo' | 'repo'>;
}

/** Reads a project and stores its files, on the calling thread. */
export function load(files: FileStore, request: LoadRequest): Promise<LoadResult> {
  return loadProject(request.folder, {
    ...request.options,
    home: request.settings.home,
    freezer: freezerOf(files, request),
    readRepoSettings: readerOf(request),
  });
}

function freezerOf(files: FileStore, request: LoadRequest): Freezer {
  return {
    tree: (sources) => storeFiles(files, sources, request.options.limits),
    blob: (bytes) => files.putBytes(bytes),
    repo: (repo) => {
      checkSource(repo.source, request);
      return freezeRepo(files, repo, (submodule) => checkSource(submodule, request));
    },
  };
}

function readerOf(request: LoadRequest): RepoSettingsReader {
  return async (repo, maxBytes) => {
    try {
      checkSource(repo.source, request);
    } catch (error) {
      return { kind: 'unreachable', reason: (error as Error).message };
    }
    return readRepoSettings(repo, maxBytes);
  };
}

function checkSource(source: string, { settings, isUpload }: LoadRequest): void {
  // A path in an upload means a place on the sender's machine, never one on ours.
  if (isUpload && path.isAbsolute(source)) {
    throw new Error('An uploaded project must name its repository by repo.url.');
  }
  checkRepository(settings, source);
}
