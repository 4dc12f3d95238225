import type { FileStore } from '@helix/files';
import type { LoadResult } from '@helix/project';
import { inThread, OUT_OF_MEMORY } from '@helix/workspace';
import { HttpError } from '../http/http-error.ts';
import { load, type LoadRequest } from './load.ts';

/** Files up to this size are read in less time than a thread takes to start. */
const SMALL_BYTES = 128 * 1024;

/** Reads a project and stores its files: on a thread, if one of its documents is large. */
export async function loadAside(files: FileStore, request: LoadRequest): Promise<LoadResult> {
  const { options } = request;
  if (options.limits.documentBytes <= SMALL_BYTES) return load(files, request);

  // Only the loader knows which files it reads. It refuses a large one before it stores anything.
  const limits = { ...options.limits, documentBytes: SMALL_BYTES };
  const result = await load(files, { ...request, options: { ...options, limits } });
  if (!result.problems.some(({ code }) => code === 'too-large')) return result;

  const loaded = await inThread<LoadResult>('loader', request);
  if (loaded !== OUT_OF_MEMORY) return loaded;
  throw new HttpError(
    413,
    'The API has too little memory to read this project. Split the project, or start the API ' +
      'with a larger --max-old-space-size in NODE_OPTIONS.',
  );
}
