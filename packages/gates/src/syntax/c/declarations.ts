import type { Expressions } from './expressions.ts';
import { QUALIFIERS, TAGS, type Tokens, TYPES } from './tokens.ts';

/** What was seen of one declaration's words, from its first to the name that it declares. */
export interface Head {
  words: number;
  /** A keyword has given the type. */
  typed: boolean;
  /** Plain names since then, or in all if none has. */
  names: number;
  isFunction: boolean;
}

export class Declarations {
  constructor(
    private readonly tokens: Tokens,
    private readonly expressions: Expressions,
    private readonly member: () => void,
  ) {}

  /** The type and the first declarator, which can't be told apart without the headers. */
  head(): Head {
    const head: Head = { words: 0, typed: false, names: 0, isFunction: false };
    this.declarator(head);
    return head;
  }

  typeName(): boolean {
    const { tokens } = this;
    if (tokens.peek().kind !== 'keyword' && !tokens.atName()) return false;
    const { words, typed, names } = this.head();
    return words > 0 && names <= (typed ? 0 : 1);
  }

  /** From after the first declarator to the end. */
  rest(): void {
    const { tokens } = this;
    for (;;) {
      // `@` places a variable at an address, in several vendors' compilers.
      if (tokens.accept(':', '@')) this.expressions.single();
      if (tokens.accept('=')) this.expressions.initializer();
      if (!tokens.accept(',')) return tokens.expect(';');
      const head: Head = { words: 0, typed: true, names: 0, isFunction: false };
      this.declarator(head);
      if (head.words === 0 && !tokens.at(':')) tokens.failUpstream('a name');
    }
  }

  private declarator(head: Head): void {
    const { tokens } = this;
    this.words(head);
    const isNested = ['*', '(', '^'].includes(tokens.peek(1).text) || this.atNameInBrackets(head);
    if (tokens.at('(') && isNested) {
      tokens.next();
      this.declarator(Object.assign(head, { typed: true, names: 0, words: head.words + 1 }));
      tokens.expect(')');
    }
    while (tokens.at('(', '[')) {
      if (tokens.at('[')) tokens.skipGroup();
      else {
        this.parameters();
        head.isFunction = true;
      }
    }
    while (tokens.peek().kind === 'macro' && head.words > 1) {
      this.macro();
      if (tokens.peek().kind === 'number') tokens.next();
    }
  }

  /** As in `int (CALLBACK *handler)(void)`. */
  private atNameInBrackets(head: Head): boolean {
    const { tokens } = this;
    const follower = tokens.peek(2).text;
    if (tokens.peek(1).kind === 'macro' && follower === '*' && tokens.peek(5).text === '(')
      return true;
    return tokens.atName(1) && head.typed && head.names === 0 && ['(', '['].includes(follower);
  }

  private words(head: Head): void {
    const { tokens } = this;
    for (; ; head.words += 1) {
      const { text, kind } = tokens.peek();
      const hasName = head.names >= (head.typed ? 1 : 2);
      if (TYPES.has(text) || TAGS.has(text)) {
        if (head.typed && hasName) return;
        Object.assign(head, { typed: true, names: 0 });
        if (TAGS.has(tokens.next().text)) this.tagged(text);
      } else if (kind === 'macro') {
        head.isFunction = this.macro() || head.isFunction;
      } else if (kind === 'name') {
        // A function may have attributes in lower case, as in `int noinline f(void)`.
        const mayBeOne = tokens.peek(1).text === '(' || (!head.typed && head.names === 2);
        const isAttribute = mayBeOne && !tokens.atLineStart();
        if (hasName && !isAttribute) return;
        head.names += 1;
        head.isFunction = false;
        tokens.next();
      } else if (text === '[' && tokens.peek(1).text === '[') tokens.skipGroup();
      else if (text === '*' && head.words + Number(head.typed) > 0 && !hasName) {
        Object.assign(head, { typed: true, names: 0 });
        tokens.next();
      } else if (QUALIFIERS.has(text) && !hasName) tokens.next();
      else return;
    }
  }

  /** Whether it had arguments. */
  private macro(): boolean {
    this.tokens.next();
    const called = this.tokens.at('(');
    if (called) this.tokens.skipGroup();
    return called;
  }

  private tagged(keyword: string): void {
    const { tokens } = this;
    const attributes = (): void => {
      while (tokens.peek().kind === 'macro' && /^__|PACKED|ALIGN/.test(tokens.peek().text))
        this.macro();
    };
    attributes();
    if (tokens.peek().kind === 'macro') this.macro();
    else if (tokens.atName()) tokens.next();
    tokens.attempt(() => {
      if (keyword === 'enum' && tokens.accept(':')) this.head();
      // A name with brackets after it is a function that returns this type, and `{` its body.
      for (attributes(); tokens.atName(); attributes()) tokens.next();
      return tokens.at('{');
    });
    if (!tokens.accept('{')) return;
    while (!tokens.accept('}')) {
      if (keyword === 'enum') this.enumerator();
      else this.member();
    }
  }

  private enumerator(): void {
    const { tokens } = this;
    if (!tokens.atName()) tokens.failUpstream('a name or "}"');
    const called = this.macro();
    while (tokens.peek().kind === 'macro' && !tokens.atLineStart()) this.macro();
    if (tokens.accept('=')) this.expressions.single();
    else if (called && !tokens.at(',')) return;
    if (!tokens.at('}')) tokens.expect(',');
  }

  private parameters(): void {
    const { tokens } = this;
    tokens.expect('(');
    if (tokens.accept(')')) return;
    do {
      if (!tokens.accept('...') && this.head().words === 0) tokens.failUpstream('a parameter');
    } while (tokens.accept(','));
    tokens.expect(')');
  }
}
