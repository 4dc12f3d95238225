// How a route is declared, and how its handler sends a stream or a download.
import type * as z from 'zod';
import { once } from 'node:events';
import { pipeline } from 'node:stream/promises';
import type { Request, Response } from 'express';
import type { Api } from '../jobs/api.ts';
import type { GarbageCollector } from '../maintenance/garbage-collector.ts';
import type { Triggers } from '../triggers/triggers.ts';
import type { Access, Caller, Role } from './access.ts';

/** What routes have beside the rest of the API. */
export interface WebApi extends Api {
  access: Access;
  collector: GarbageCollector;
  triggers: Triggers;
}

/** One request, as a handler sees it. */
export interface Call<Input = unknown> {
  api: WebApi;
  caller: Caller;
  /** The checked query of a GET or of an upload; otherwise the checked JSON body. */
  input: Input;
  /** A parameter of the path. The parts of a wildcard are joined by slashes. */
  param: (name: string) => string;
  request: Request;
  response: Response;
  /** Fires when the connection closes. */
  signal: AbortSignal;
}

export interface Operation<Input = unknown, Output = unknown> {
  input?: z.ZodType<Input>;
  handle(call: Call<Input>): Output | Promise<Output>;
}

export interface Route<Input = unknown, Output = unknown, Upload = unknown> extends Operation<
  Input,
  Output
> {
  method: 'get' | 'post' | 'delete';
  /** In Express's syntax. */
  path: string;
  summary: string;
  /** Null: open to anyone. */
  role: Role | null;
  /** The schema of the JSON that the handler returns, or the media type that it writes itself. */
  output: z.ZodType<Output> | string;
  /** What happens instead if the body is a gzipped tar archive. */
  upload?: Operation<Upload, Output>;
}

/** Checks a handler against its schemas, so that routes of all types fit into one table. */
export function route<Input, Output, Upload>(definition: Route<Input, Output, Upload>): Route {
  return definition;
}

/** Resolves once the reader can take more, so that a slow one never fills our memory. */
export async function write(call: Call, chunk: string | Uint8Array): Promise<void> {
  if (!call.response.write(chunk)) await once(call.response, 'drain', { signal: call.signal });
}

/** The same wait, for a writer that has written without it. */
export async function drained({ response, signal }: Call): Promise<void> {
  if (response.writableNeedDrain) await once(response, 'drain', { signal });
}

export function startStream({ response }: Call, type: string): void {
  // The second header stops nginx from holding the stream back.
  response.set({ 'content-type': `${type}; charset=utf-8`, 'x-accel-buffering': 'no' });
  response.flushHeaders();
}

/** An attempt wrote these bytes, so a browser must never run them as a page of the API. */
export async function sendDownload(
  { response }: Call,
  name: string,
  type: string,
  content: AsyncIterable<Uint8Array>,
): Promise<void> {
  response.attachment(name);
  response.set({ 'content-type': type, 'content-security-policy': "default-src 'none'; sandbox" });
  await pipeline(content, response);
}
