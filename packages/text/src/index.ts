// Text as every package reads and writes it. The dashboard uses this too, so nothing here needs Node.
export { withoutCredentials } from './credentials.ts';
export * from './days.ts';
export { decodeText, normalizeText } from './decode.ts';
export { readEventStream } from './event-stream.ts';
export * from './format.ts';
export * from './markdown.ts';
export { shellQuote, shellWord } from './shell.ts';
