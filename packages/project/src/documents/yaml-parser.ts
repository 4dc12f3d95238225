// Parses YAML with the yaml library, and explains its syntax errors with a remedy.
import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isSeq,
  Lexer,
  Parser,
  type YAMLError,
} from 'yaml';
import { DocumentError, type DocumentLimits, tooDeep } from './errors.ts';
import { blankAt, type Node } from './nodes.ts';

/** Each error holds a stack trace, and garbage can have one for every byte. */
const MAX_ERRORS = 100;

export function parseYaml(text: string, limits: DocumentLimits): Node | DocumentError[] {
  const documents = compose(text, limits);
  const errors = explainSyntaxErrors(documents.flatMap(errorsOf), text);
  const [first, second] = documents.filter(
    ({ contents }) => contents && contents.range[1] > contents.range[0],
  );
  if (second) {
    const message = 'a second document starts here. Remove the "---" between them.';
    errors.push(new DocumentError(message, second.range[0]));
  }
  return errors.length > 0 ? errors : nodeOf(first?.contents, 0);
}

function compose(text: string, limits: DocumentLimits): Document.Parsed[] {
  // The library's check for repeated keys is quadratic, so NodeReader has its own.
  const composer = new Composer({ uniqueKeys: false, schema: 'core', resolveKnownTags: false });
  capErrors(composer);
  return [...composer.compose(tokenize(text, limits), true)];
}

/** The library has no option for this, so its private handler is wrapped. */
function capErrors(composer: Composer): void {
  const inside = composer as unknown as { onError: (at: unknown, code: string) => void };
  const report = inside.onError;
  const counts = new Map<string, number>();
  inside.onError = (...error) => {
    const count = counts.get(error[1]) ?? 0;
    counts.set(error[1], count + 1);
    if (count < MAX_ERRORS) report(...error);
  };
}

/** The composer recurses, so deep nesting has to be refused before it gets there. */
function* tokenize(text: string, limits: DocumentLimits): Generator<CST.Token> {
  const parser = new Parser();
  let errors = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error' && ++errors > MAX_ERRORS) return;
      yield token;
    }
    if (parser.stack.length > limits.documentDepth + 2) throw tooDeep(limits, parser.offset);
  }
  yield* parser.end();
}

function errorsOf({ errors, warnings }: Document.Parsed): YAMLError[] {
  return [...errors, ...warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
}

/** `near` stands in for the offset of what is not written. */
function nodeOf(parsed: unknown, near: number): Node {
  if (!isNode(parsed)) return blankAt(near);
  const [start = near, end = start] = parsed.range ?? [];
  if (isAlias(parsed)) return { kind: 'alias', start, end, name: parsed.source };
  // YAML drops the `!` of `run: ! grep x`, which would turn the command's meaning round.
  if (parsed.tag === '!') {
    throw new DocumentError('put a value that starts with ! in quotes.', start);
  }
  const { anchor } = parsed;
  if (isSeq(parsed)) {
    const items = parsed.items.map((item) => nodeOf(item, start));
    return { kind: 'list', start, end, anchor, items };
  }
  if (isMap(parsed)) {
    const pairs = parsed.items.map((pair) => {
      const key = nodeOf(pair.key, start);
      return { key, value: nodeOf(pair.value, key.start) };
    });
    return { kind: 'map', start, end, anchor, pairs };
  }
  const { source: text = '', value, type } = parsed;
  return { kind: 'scalar', start, end, anchor, text, value, isPlain: type === 'PLAIN' };
}

/** After the first few, syntax errors are mostly echoes. */
const MAX_SYNTAX_ERRORS = 10;

const REMEDIES: Partial<Record<YAMLError['code'], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a value that holds ": " in quotes.',
  BAD_SCALAR_START: 'Put the value in quotes.',
  BAD_DQ_ESCAPE: 'Use single quotes around text with backslashes.',
  TAB_AS_INDENT: 'Indent with spaces.',
  TAG_RESOLVE_FAILED: 'Put a value that starts with ! in quotes.',
};

/** Mistakes of copying and pasting, which the parser notices only by what they break nearby. */
const PASTE_MISTAKES: [RegExp, string][] = [
  [/^```/m, 'Remove the Markdown fence (```)'],
  [/(^ *|^ *-|:)\u00A0/m, 'Type an ordinary space for the no-break space'],
  [/^ *\t/m, 'Indent with spaces, not the tab'],
];

function explainSyntaxErrors(errors: YAMLError[], text: string): DocumentError[] {
  // JSON may be indented with tabs, so there they explain nothing.
  const mistake = errors.length > 0 && !/^\s*[[{]/.test(text) ? findPasteMistake(text) : undefined;
  return errors.slice(0, MAX_SYNTAX_ERRORS).map(({ message, code, pos }, index) => {
    const remedy = (index === 0 ? mistake : undefined) ?? REMEDIES[code] ?? '';
    return new DocumentError(
      `not valid YAML: ${message.slice(0, 200)}. ${remedy}`.trimEnd(),
      pos[0],
    );
  });
}

function findPasteMistake(text: string): string | undefined {
  for (const [pattern, remedy] of PASTE_MISTAKES) {
    const offset = text.search(pattern);
    if (offset !== -1) return `${remedy} in line ${text.slice(0, offset).split('\n').length}.`;
  }
  return undefined;
}
