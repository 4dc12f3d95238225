import { Declarations } from './declarations.ts';
import { Expressions, type Surroundings } from './expressions.ts';
import type { Tokens } from './tokens.ts';

const ASSEMBLY = /^_*asm_*$/i;

/** Files, functions and statements. */
export class Parser implements Surroundings {
  private readonly expressions: Expressions;
  private readonly declarations: Declarations;

  constructor(private readonly tokens: Tokens) {
    this.expressions = new Expressions(tokens, this);
    this.declarations = new Declarations(tokens, this.expressions, () => this.declaration());
  }

  file(): void {
    while (this.tokens.peek().kind !== 'end') this.declaration();
  }

  typeName(): boolean {
    return this.declarations.typeName();
  }

  block(): void {
    this.tokens.expect('{');
    while (!this.tokens.accept('}')) {
      if (this.tokens.peek().kind === 'end') this.tokens.failUpstream('"}"');
      this.statement();
    }
  }

  /** At the top of a file, or in a struct. */
  private declaration(): void {
    const { tokens } = this;
    if (tokens.accept(';') || this.linkage()) return;
    if (this.oldStyleHead()) return this.block();
    if (this.loneMacro() || this.macroCall()) return;
    const head = this.declarations.head();
    if (head.isFunction && tokens.at('{')) return this.block();
    const isBareName = head.words === 1 && head.names === 1 && !head.isFunction;
    if (head.words === 0 || (isBareName && !tokens.at(';'))) tokens.failUpstream('a declaration');
    this.declarations.rest();
  }

  /** `extern "C"`, which headers often have under a macro of their own. */
  private linkage(): boolean {
    const { tokens } = this;
    if (!tokens.at('extern') || tokens.peek(1).kind !== 'string') return false;
    tokens.next();
    tokens.next();
    if (tokens.accept('{')) while (!tokens.accept('}')) this.declaration();
    return true;
  }

  /** As in `int add(a, b) int a, b;`, up to the body. */
  private oldStyleHead(): boolean {
    const { tokens } = this;
    return tokens.attempt(() => {
      while (tokens.atName() || tokens.peek().kind === 'keyword' || tokens.at('*')) tokens.next();
      if (!tokens.atName(-1) || !tokens.accept('(')) return false;
      let names = 0;
      for (; tokens.atName(); tokens.accept(',')) {
        tokens.next();
        names += 1;
        if (!tokens.at(',', ')')) return false;
      }
      if (!tokens.accept(')')) return false;
      for (; names > 0 && this.declarations.head().words > 0; names -= 1) this.declarations.rest();
      return tokens.at('{');
    });
  }

  /** A macro that is a whole declaration or statement, and brings its own semicolon. */
  private loneMacro(): boolean {
    const { tokens } = this;
    return tokens.attempt(() => {
      if (tokens.next().kind !== 'macro') return false;
      if (tokens.at('(')) tokens.skipGroup();
      if (tokens.at('}', '', 'if', 'for', 'while', 'return')) return true;
      return tokens.atLineStart() && tokens.peek().kind !== 'mark' && !this.atDeclaredName();
    });
  }

  /** After a type that stands on a line of its own. */
  private atDeclaredName(): boolean {
    const { tokens } = this;
    return tokens.peek(-1).kind === 'macro' && tokens.atName() && tokens.peek(1).text === ',';
  }

  /** Outside a function a call can only be a macro, as in `module_init(start);`. */
  private macroCall(): boolean {
    const { tokens } = this;
    return tokens.attempt(() => {
      if (tokens.next().kind !== 'name' || !tokens.at('(')) return false;
      tokens.skipGroup();
      const isLastOfLine = tokens.atLineStart() && tokens.peek().kind !== 'mark';
      return tokens.accept(';') || tokens.at('') || isLastOfLine;
    });
  }

  private statement(): void {
    const { tokens } = this;
    if (tokens.at('{')) return this.block();
    if (tokens.accept(';') || this.label() || this.control() || this.assembly()) return;
    if (this.loneMacro() || this.loopMacro()) return;
    if (tokens.attempt(() => this.declaresSomething())) return this.declarations.rest();
    this.expressions.list();
    tokens.expect(';');
  }

  private declaresSomething(): boolean {
    const { tokens } = this;
    const keyword = tokens.peek().kind === 'keyword';
    const { words } = this.declarations.head();
    return keyword ? words > 0 : words > 1 && tokens.at(';', ',', '=', '@');
  }

  private label(): boolean {
    const { tokens } = this;
    if (tokens.accept('case')) this.expressions.single();
    else if ((tokens.atName() && tokens.peek(1).text === ':') || tokens.at('default'))
      tokens.next();
    else return false;
    tokens.expect(':');
    return true;
  }

  private control(): boolean {
    const { tokens } = this;
    if (tokens.accept('if')) {
      do {
        this.condition();
        this.statement();
        if (!tokens.accept('else')) return true;
      } while (tokens.accept('if'));
      this.statement();
    } else if (tokens.accept('while', 'switch')) {
      this.condition();
      this.statement();
    } else if (tokens.accept('for')) {
      tokens.expect('(');
      this.statement();
      this.optionalExpression(';');
      this.optionalExpression(')');
      this.statement();
    } else if (tokens.accept('do')) {
      this.statement();
      tokens.expect('while');
      this.condition();
      tokens.expect(';');
    } else if (tokens.accept('return', 'goto')) this.optionalExpression(';');
    else if (tokens.accept('break', 'continue')) tokens.expect(';');
    else return false;
    return true;
  }

  private condition(): void {
    const { tokens } = this;
    if (tokens.peek().kind === 'macro') return this.expressions.single();
    tokens.expect('(');
    this.expressions.list();
    tokens.expect(')');
  }

  private optionalExpression(end: string): void {
    if (!this.tokens.at(end)) this.expressions.list();
    this.tokens.expect(end);
  }

  private assembly(): boolean {
    const { tokens } = this;
    if (!ASSEMBLY.test(tokens.peek().text)) return false;
    while (tokens.atName() || tokens.peek().kind === 'keyword') tokens.next();
    if (tokens.at('(', '{')) tokens.skipGroup();
    return true;
  }

  /** A macro that a block follows, or a label, as in `list_for_each(item, list) { … }`. */
  private loopMacro(): boolean {
    const { tokens } = this;
    return (
      tokens.atName() &&
      tokens.attempt(() => {
        const { text, kind } = tokens.next();
        const called = tokens.at('(');
        if (called) tokens.skipGroup();
        if (kind === 'macro') return tokens.at('{') || tokens.accept(':');
        return called && (tokens.at('{') || /for_?each/i.test(text));
      })
    );
  }
}
