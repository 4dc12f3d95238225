export { HelixClient, type SubmitOptions } from './client.ts';
export type { ClientOptions } from './connection.ts';
export { RefusedError, UnreachableError } from './errors.ts';
export { hasEnded, type FollowOptions } from './streams.ts';
export { fetchTransport } from './transport.ts';
export type { Transport, TransportRequest, TransportResponse } from './transport.ts';
// Only the types: loading zod would slow every command down. The values are in `./schemas`.
export type * from './schemas/index.ts';
