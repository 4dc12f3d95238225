import type { Tokens } from './tokens.ts';

const BINARY = /^(?:(?:<<|>>|[-+*/%&|^<>=])=?|!=|&&|\|\|)$/;
const PREFIXES = ['+', '-', '*', '&', '!', '~', '++', '--', '&&'];

/** What expressions need of the rest of the grammar. */
export interface Surroundings {
  typeName(): boolean;
  block(): void;
}

/** Precedence decides what an expression means but not whether it is one, so there is none here. */
export class Expressions {
  constructor(
    private readonly tokens: Tokens,
    private readonly around: Surroundings,
  ) {}

  list(): void {
    do this.single();
    while (this.tokens.accept(','));
  }

  single(): void {
    const { tokens } = this;
    for (this.operand(); ; this.operand()) {
      if (tokens.accept('?')) {
        if (!tokens.at(':')) this.list();
        tokens.expect(':');
      } else if (BINARY.test(tokens.peek().text) || tokens.at('...')) tokens.next();
      else return;
    }
  }

  initializer(): void {
    const { tokens } = this;
    if (!tokens.accept('{')) return this.single();
    while (!tokens.accept('}')) {
      if (this.skipMacroWithoutComma()) continue;
      if (tokens.at('.', '[')) {
        this.postfixes();
        tokens.accept('=');
      } else if (tokens.atName() && tokens.peek(1).text === ':') {
        tokens.next();
        tokens.next();
      }
      this.initializer();
      if (!tokens.at('}')) tokens.expect(',');
    }
  }

  /** In a list, a macro may bring its own comma. */
  skipMacroWithoutComma(): boolean {
    const { tokens } = this;
    return tokens.attempt(() => {
      if (tokens.next().kind !== 'macro') return false;
      if (tokens.at('(')) tokens.skipGroup();
      return (
        tokens.peek().kind !== 'mark' ||
        tokens.at('{') ||
        (tokens.at('.', '[') && tokens.atLineStart())
      );
    });
  }

  private operand(): void {
    const { tokens } = this;
    while (tokens.accept(...PREFIXES, '__extension__', '__real__', '__imag__') || this.cast());
    if (tokens.accept('sizeof')) {
      const ofType = (): boolean =>
        tokens.accept('(') && this.around.typeName() && tokens.accept(')');
      if (!tokens.attempt(ofType)) this.operand();
    } else this.primary();
    this.postfixes();
  }

  private cast(): boolean {
    const { tokens } = this;
    return (
      tokens.at('(') &&
      tokens.attempt(() => {
        tokens.next();
        if (!this.around.typeName() || !tokens.accept(')')) return false;
        if (tokens.at('(')) return tokens.peek(1).text !== ')';
        if (tokens.at('++', '--'))
          return tokens.atName(1) || ['(', '*'].includes(tokens.peek(1).text);
        const { kind } = tokens.peek();
        return kind === 'keyword'
          ? tokens.at('sizeof')
          : kind !== 'mark' || tokens.at('{', ...PREFIXES);
      })
    );
  }

  private primary(): void {
    const { tokens } = this;
    if (tokens.at('{') && tokens.peek(-1).text === ')') this.initializer();
    else if (tokens.accept('(')) {
      if (tokens.at('{')) this.around.block();
      else this.list();
      tokens.expect(')');
    } else if (tokens.peek().kind === 'number') tokens.next();
    else if (tokens.atName() || tokens.peek().kind === 'string') this.namesAndStrings();
    else tokens.failUpstream('an expression');
  }

  /** A name, or strings that are joined with macros, as in `"%" PRIu32`. */
  private namesAndStrings(): void {
    const { tokens } = this;
    for (let joined = true; joined;) {
      const last = tokens.next();
      if (last.kind === 'macro' && tokens.at('(')) tokens.skipGroup();
      const { kind, text } = tokens.peek();
      const isPiece =
        kind === 'macro' ||
        /^(?:PRI|SCN)/.test(text) ||
        (kind === 'name' && tokens.peek(1).kind === 'string');
      if (kind === 'string') joined = true;
      else if (last.kind === 'string') joined = isPiece;
      else joined = last.kind === 'macro' && kind === 'macro' && !tokens.atLineStart();
    }
  }

  private postfixes(): void {
    const { tokens } = this;
    for (;;) {
      if (tokens.accept('[')) {
        this.list();
        tokens.expect(']');
      } else if (tokens.accept('(')) this.callArguments();
      else if (tokens.accept('.', '->')) {
        if (!tokens.atName()) tokens.failUpstream("a member's name");
        tokens.next();
      } else if (!tokens.accept('++', '--')) return;
    }
  }

  /** What looks like a function may be a macro, which can take a type or an operator. */
  private callArguments(): void {
    const { tokens } = this;
    if (tokens.accept(')')) return;
    const isOperator = (): boolean => BINARY.test(tokens.next().text);
    const isWhole = (read: () => boolean): boolean =>
      tokens.attempt(() => read() && tokens.at(',', ')'));
    do {
      // A call is left to the expression, or nested calls would each be read twice.
      const isCall = tokens.atName() && tokens.peek(1).text === '(';
      if (isCall || !(isWhole(() => this.around.typeName()) || isWhole(isOperator)))
        this.initializer();
    } while (tokens.accept(','));
    tokens.expect(')');
  }
}
