// JSON is also YAML, but the YAML library needs ten times the memory for it. `JSON.parse` would
// lose what messages and ids need: where a value stands, a repeated key, and the spelling of `1.10`.
import { type DocumentLimits, tooDeep, tooManyValues } from './errors.ts';
import { maxJsonValues } from './memory-estimate.ts';
import type { Node, Pair, ScalarNode } from './nodes.ts';

const SPACE = /[ \t\n]*/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** The document, or the offset at which the text stops being JSON. Throws past a limit. */
export function parseJson(text: string, limits: DocumentLimits): Node | number {
  const parser = new JsonParser(text, limits);
  const root = parser.value(1);
  return root && parser.peek() === undefined ? root : parser.offset;
}

/** Each method returns null or false where the text is not JSON, and leaves `offset` there. */
class JsonParser {
  offset = 0;
  private values = 0;

  constructor(
    private readonly text: string,
    private readonly limits: DocumentLimits,
  ) {}

  /** The next character that is not a space. */
  peek(): string | undefined {
    this.match(SPACE);
    return this.text[this.offset];
  }

  value(depth: number): Node | null {
    const first = this.peek();
    const start = this.offset;
    if (++this.values > maxJsonValues(this.limits)) throw tooManyValues(this.limits);
    if (first !== '[' && first !== '{') return this.scalar();
    if (depth > this.limits.documentDepth) throw tooDeep(this.limits, start);
    this.offset++;
    if (first === '[') {
      const items = this.series(']', () => this.value(depth + 1));
      return items && { kind: 'list', start, end: this.offset, anchor: undefined, items };
    }
    const pairs = this.series('}', () => this.pair(depth + 1));
    return pairs && { kind: 'map', start, end: this.offset, anchor: undefined, pairs };
  }

  private series<Item>(closing: string, read: () => Item | null): Item[] | null {
    const items: Item[] = [];
    if (this.take(closing)) return items;
    do {
      const item = read();
      if (!item) return null;
      items.push(item);
    } while (this.take(','));
    // An array that was filled by `push` has room for 16 more, and there may be a million.
    return this.take(closing) ? items.slice() : null;
  }

  private pair(depth: number): Pair | null {
    const key = this.peek() === '"' ? this.value(depth) : null;
    const value = key && this.take(':') ? this.value(depth) : null;
    return key && value && { key, value };
  }

  private scalar(): ScalarNode | null {
    const start = this.offset;
    const isPlain = this.text[start] !== '"';
    if (isPlain) this.match(LITERAL);
    else this.skipString();
    const end = this.offset;
    const written = this.text.slice(start, end);
    try {
      const value: unknown = JSON.parse(written);
      const text = typeof value === 'string' ? value : written;
      return { kind: 'scalar', start, end, anchor: undefined, text, value, isPlain };
    } catch {
      this.offset = start;
      return null;
    }
  }

  /** A pattern would overflow its stack on a long string that is full of escapes. */
  private skipString(): void {
    const { text } = this;
    let at = this.offset + 1;
    while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
    this.offset = at + 1;
  }

  private take(mark: string): boolean {
    if (this.peek() !== mark) return false;
    this.offset++;
    return true;
  }

  private match(pattern: RegExp): void {
    pattern.lastIndex = this.offset;
    if (pattern.test(this.text)) this.offset = pattern.lastIndex;
  }
}
