import type { ParserOptions, ParserPlugin } from '@babel/parser';
import { messageOf } from '@helix/text';
import { oneByOne, type ParseError } from './language.ts';

/** JavaScript and TypeScript. A file passes if it parses in any dialect that its name allows. */
export const javascript = oneByOne(async ({ path, text }) => {
  // In the bundle, a CommonJS package that is loaded late has only a default export.
  const { parse } = (await import('@babel/parser')).default;
  let furthest: ParseError | null = null;
  for (const options of dialectsOf(path.toLowerCase(), text)) {
    try {
      parse(text, { ...options, attachComment: false });
      return null;
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      const line = (error as { loc?: { line: number } }).loc?.line ?? 1;
      const message = messageOf(error).replace(/ \(\d+:\d+\)$/, '');
      if (!furthest || line > furthest.line) furthest = { line, message };
    }
  }
  return furthest;
});

function dialectsOf(path: string, text: string): ParserOptions[] {
  const typed = /\.[cm]?tsx?$/.test(path);
  const plugins: ParserPlugin[] = ['decoratorAutoAccessors', 'deprecatedImportAssert'];
  if (typed) plugins.push(['typescript', { dts: /\.d\.(?:\w+\.)?[cm]?ts$/.test(path) }]);
  else if (text.includes('@flow')) plugins.push('flow');
  if (!typed || path.endsWith('x')) plugins.push('jsx');

  // The parser does not know every kind of TypeScript declaration that can be exported.
  const module: ParserOptions = { sourceType: 'module', allowUndeclaredExports: typed };
  const script: ParserOptions = { sourceType: 'script', allowReturnOutsideFunction: true };
  const kinds = path.endsWith('.mjs')
    ? [module]
    : path.endsWith('.cjs')
      ? [script]
      : [module, script];
  return (['decorators-legacy', 'decorators'] as const).flatMap((decorators) =>
    kinds.map((kind) => ({ ...kind, plugins: [...plugins, decorators] })),
  );
}
