import type { ParseError } from '../language.ts';

export interface Token {
  text: string;
  line: number;
  /** A `macro` is a name that may stand for anything. */
  kind: 'name' | 'macro' | 'keyword' | 'number' | 'string' | 'mark' | 'end';
}

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

export const TYPES = setOf('void char short int long float double signed unsigned _Bool _Complex');
export const TAGS = setOf('struct union enum');
export const QUALIFIERS = setOf(
  'const volatile restrict static extern typedef register auto inline',
);
const CONTROL = setOf('if else for while do switch case default break continue return goto sizeof');
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

const TOKEN =
  /\n|(?:u8|[LuU])?(?:""|'c')|[\p{L}_$][\p{L}\p{N}_$]*|\.?\d(?:[eEpP][-+]|[\w.]|'c')*|\.\.\.|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\/\*|\S/gu;
/** By convention; and the words that compilers for small processors add. */
const MACRO_NAME =
  /^_|^(?:DECLARE|DEFINE|IMPLEMENT)_|^attribute_|^(?:internal|weak)_function$|_const$|^[A-Z][A-Z\d_]+$|_[A-Z][A-Z\d_]+$|^(?:asm|typeof|complex|imaginary|alignas|static_assert|interrupt|using|reentrant|near|far|code|[xip]data)$/;

/** The grammar does not fit here. It is thrown often, so there is only one. */
export class Mismatch extends Error {}
const MISMATCH = new Mismatch();

/** A cursor over preprocessed C that remembers how far any reading of it got. */
export class Tokens {
  private readonly all: Token[] = [];
  private readonly end: Token;
  private position = 0;
  private furthest = { position: 0, wanted: '' };

  constructor(code: string, macros: ReadonlySet<string>) {
    let line = 1;
    for (const [text] of code.matchAll(TOKEN)) {
      if (text === '\n') line += 1;
      else this.all.push({ text, line, kind: kindOf(text, macros) });
    }
    this.end = { text: '', line: this.all.at(-1)?.line ?? 1, kind: 'end' };
  }

  peek(ahead = 0): Token {
    return this.all[this.position + ahead] ?? this.end;
  }

  at(...texts: string[]): boolean {
    return texts.includes(this.peek().text);
  }

  atName(ahead = 0): boolean {
    const { kind } = this.peek(ahead);
    return kind === 'name' || kind === 'macro';
  }

  atLineStart(): boolean {
    return this.peek().line > this.peek(-1).line;
  }

  next(): Token {
    this.position += 1;
    return this.peek(-1);
  }

  accept(...texts: string[]): boolean {
    const found = this.at(...texts);
    if (found) this.position += 1;
    return found;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.failUpstream(`"${text}"`);
  }

  /** Passes over a pair of brackets, and asks of their content only that it is balanced. */
  skipGroup(): void {
    const closer = CLOSERS[this.next().text] ?? '';
    while (!this.accept(closer)) {
      if (this.at('(', '[', '{')) this.skipGroup();
      else if (this.at(')', ']', '}', '', '"')) this.failUpstream(`"${closer}"`);
      else this.next();
    }
  }

  /** Whether `read` fits and says yes. If not, the cursor is put back. */
  attempt(read: () => boolean): boolean {
    const start = this.position;
    try {
      if (read()) return true;
    } catch (error) {
      if (error !== MISMATCH) throw error;
    }
    this.position = start;
    return false;
  }

  failUpstream(wanted: string): never {
    if (this.position >= this.furthest.position)
      this.furthest = { position: this.position, wanted };
    throw MISMATCH;
  }

  error(): ParseError {
    const { position, wanted } = this.furthest;
    const found = this.all[position] ?? this.end;
    if (found.text === '"') return { line: found.line, message: 'a string is not closed' };
    const where =
      found.kind === 'end'
        ? 'the end of the file'
        : found.kind === 'string'
          ? 'a string'
          : `"${found.text}"`;
    // What is missing belongs after the token before, which may be lines above.
    const { line } = wanted.startsWith('"') ? (this.all[position - 1] ?? found) : found;
    return { line, message: `expected ${wanted} before ${where}` };
  }
}

function kindOf(text: string, macros: ReadonlySet<string>): Token['kind'] {
  if (text.endsWith('""')) return 'string';
  if (/^\.?\d|'c'$/.test(text)) return 'number';
  if (!/^[\p{L}_$]/u.test(text)) return 'mark';
  if (text === '__real__' || text === '__imag__') return 'mark';
  if ([TYPES, TAGS, QUALIFIERS, CONTROL].some((words) => words.has(text))) return 'keyword';
  return macros.has(text) || MACRO_NAME.test(text) ? 'macro' : 'name';
}
