import type { Problem } from '@helix/project';

/** A refusal. Its message is the `detail` that the caller sees. */
export class HttpError extends Error {
  readonly status: number;
  readonly problems: Problem[] | undefined;

  constructor(status: number, detail: string, problems?: Problem[]) {
    super(detail);
    this.status = status;
    this.problems = problems;
  }
}

/** A refusal with the two further fields that OpenAI's clients read. */
export class OpenAiError extends HttpError {
  readonly param: string;
  readonly code: string;

  constructor(status: number, message: string, { param, code }: { param: string; code: string }) {
    super(status, message);
    this.param = param;
    this.code = code;
  }
}

export function inOpenAiShape(error: HttpError): { error: object } {
  const { status, message } = error;
  const { param, code } =
    error instanceof OpenAiError
      ? error
      : { param: null, code: status === 401 ? 'invalid_api_key' : null };
  const type = status >= 500 ? 'server_error' : 'invalid_request_error';
  return { error: { message, type, param, code } };
}
