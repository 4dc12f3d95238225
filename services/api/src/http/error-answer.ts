import { isDiskFull, LimitError, MissingBlobError } from '@helix/files';
import { fullDiskWarning } from '@helix/files/disk-space';
import { isRedisAway, DamagedArchiveError, NoSchedulerError } from '@helix/store';
import { messageOf } from '@helix/text';
import type { ErrorRequestHandler } from 'express';
import { ArchiveError } from '../archive/read-archive.ts';
import type { Api } from '../jobs/api.ts';
import { JobError, type JobErrorKind } from '../jobs/job-error.ts';
import { NewerManifestError } from '../project-folder/manifest.ts';
import { HttpError, inOpenAiShape } from '../web/http-error.ts';

export const NO_REDIS = 'Redis is out of reach. Check that it runs, and HELIX_REDIS_URL.';

const GZIP_START = '\x1f';
const STATUS_BY_KIND: Record<JobErrorKind, number> = {
  invalid: 422,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  unavailable: 503,
};

interface ExpressError extends Error {
  status?: number;
  type?: string;
  body?: string;
}

/** Answers every error as `{detail}`, or under `/v1` as OpenAI does. */
export function answerErrors(api: Api): ErrorRequestHandler {
  // Express knows an error handler by its four parameters.
  return async (error: unknown, request, response, _next) => {
    if (response.destroyed) return;
    const refusal = await explain(api, error);
    const { status, message, problems } = refusal;
    const isOpenAi = /^\/v1(\/|$)/i.test(request.path);
    if (status === 500) {
      api.settings.logger.error({ err: error, path: request.path }, 'A request failed');
    }
    if (response.headersSent) {
      // Ending it cleanly, with no word, would pass half an answer off as a whole one.
      if (isOpenAi) response.end(`data: ${JSON.stringify(inOpenAiShape(refusal))}\n\n`);
      else response.destroy();
      return;
    }
    if (status === 401) response.set('www-authenticate', 'Bearer');
    response.removeHeader('content-disposition');
    response.status(status).type('json');
    if (!isOpenAi) return void response.json({ detail: message, problems });
    // Its clients would otherwise repeat a failed turn, and pay for it each time.
    response.set('x-should-retry', 'false');
    response.status(status === 422 ? 400 : status).json(inOpenAiShape(refusal));
  };
}

async function explain({ store, settings }: Api, error: unknown): Promise<HttpError> {
  // Whatever failed to be stored, this is the cause to act on.
  const isRefusal = error instanceof HttpError || error instanceof JobError;
  // The loader takes whatever keeps it from storing a base for a problem of the project.
  const isNoSpace = isDiskFull(error);
  const fullDisk = isRefusal && !isNoSpace ? null : fullDiskWarning(settings.home);
  if (fullDisk || isNoSpace)
    return new HttpError(507, fullDisk ?? `A disk is full. ${messageOf(error)}`);
  if (isRedisAway(error)) return new HttpError(503, NO_REDIS);
  if (error instanceof HttpError) return error;
  if (error instanceof JobError) {
    return new HttpError(STATUS_BY_KIND[error.kind], error.message, error.problems);
  }
  if (error instanceof ArchiveError) return new HttpError(422, error.message);
  if (error instanceof LimitError) return new HttpError(413, error.message);
  if (error instanceof MissingBlobError) return new HttpError(410, error.message);
  if (error instanceof DamagedArchiveError) return new HttpError(410, error.message);
  if (error instanceof NewerManifestError) return new HttpError(409, error.message);
  if (error instanceof NoSchedulerError) return new HttpError(503, error.message);

  // Express and its body parser mark the caller's mistakes with a status.
  const { status, type, message, body } = error as ExpressError;
  if (type === 'entity.too.large') {
    const limit = `${settings.limits.requestBytes} bytes`;
    return new HttpError(
      413,
      `The body is over ${limit}. Raise limits.request_bytes in helix.yaml.`,
    );
  }
  if (type === 'entity.parse.failed') {
    const detail = body?.startsWith(GZIP_START)
      ? 'Send an archive with "Content-Type: application/gzip".'
      : `The body is not JSON: ${message}`;
    return new HttpError(400, detail);
  }
  if (status && status >= 400 && status < 500) return new HttpError(status, message);

  if (!(await store.ping().catch(() => false))) return new HttpError(503, NO_REDIS);
  return new HttpError(500, `The API failed: ${message}`);
}
