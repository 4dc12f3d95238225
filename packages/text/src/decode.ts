// Bytes become text here and nowhere else: UTF-8, or UTF-16 by its byte-order mark.

type Decoder = InstanceType<typeof TextDecoder>;

/** With `fatal`, bytes that are not text throw a `TypeError`. Without it, each becomes U+FFFD. */
export interface DecodeOptions {
  fatal?: boolean;
}

/** A decoder for the file or stream that starts with these bytes. It drops the byte-order mark. */
function decoderFor([first, second]: Uint8Array, options: DecodeOptions = {}): Decoder {
  if (first === 0xff && second === 0xfe) return new TextDecoder('utf-16le', options);
  return new TextDecoder(first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8', options);
}

/** A whole file's text, in which every line ends with `\n`. */
export function decodeText(bytes: Uint8Array, options?: DecodeOptions): string {
  return normalizeText(decoderFor(bytes, options).decode(bytes));
}

/** Without byte-order marks at its start, and with `\n` for every line end. */
export function normalizeText(text: string): string {
  return text.replace(/^\uFEFF+/, '').replace(/\r\r?\n|\r/g, '\n');
}
