import { promisify } from 'node:util';
import type { Limits } from '@helix/project';
import express, { type Request, type Response } from 'express';
import { HttpError } from '../web/http-error.ts';

/** A value that does not fit its schema takes a kilobyte to describe, however short its text. */
const BYTES_PER_VALUE = 128;
const MIN_VALUES = 10_000;
const [QUOTE, BACKSLASH, ...BEFORE_A_VALUE] = Buffer.from('"\\,[{');

/** Returns a function that sets a request's `body`. */
export function jsonBodyParser({
  requestBytes,
}: Limits): (request: Request, response: Response) => Promise<void> {
  function verify(_request: unknown, _response: unknown, body: Buffer): void {
    if (valuesIn(body) <= Math.max(requestBytes / BYTES_PER_VALUE, MIN_VALUES)) return;
    throw new HttpError(
      413,
      `The body holds more values than the limit of ${requestBytes} bytes allows for. ` +
        'Raise limits.request_bytes in helix.yaml.',
    );
  }
  // Any type is read as JSON, since `curl -d` calls its body a form.
  return promisify(express.json({ limit: requestBytes, type: () => true, verify }));
}

/** How many values lie inside the outermost one. An empty list or object counts for one more. */
export function valuesIn(json: Buffer): number {
  let values = 0;
  let isInString = false;
  for (let at = 0; at < json.length; at++) {
    const byte = json[at] as number;
    if (byte === QUOTE) isInString = !isInString;
    else if (isInString) at += Number(byte === BACKSLASH);
    else if (BEFORE_A_VALUE.includes(byte)) values++;
  }
  return values;
}
