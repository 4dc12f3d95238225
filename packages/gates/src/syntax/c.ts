import { Parser } from './c/parser.ts';
import { preprocess } from './c/preprocess.ts';
import { Mismatch, Tokens } from './c/tokens.ts';
import { oneByOne, type ParseError } from './language.ts';

/**
 * A compiler needs a file's headers even to tell a type from a variable, and a vendor's are rarely
 * at hand. This parser follows C's grammar without them, and gives anything that is named like a
 * macro the benefit of the doubt. It stays our own because the libraries reject working code: of 60
 * real programs it refused none, and tree-sitter's grammar 25.
 */
export const c = oneByOne(({ text }) => checkC(text));

/** What C++ and Objective-C have and C lacks. */
const NOT_C = [
  /^[ \t]*(?:(?:class|namespace|using) \w|template ?<|@interface |(?:public|private|protected):)/m,
  /::\s*[a-z_~]|\boperator\s*[-+*/<>=![(]|\b(?:virtual|constexpr) /i,
  // A template's arguments, a reference and a default argument.
  /\w ?<[\w\s*,]+>[\s*&]*[a-z_,)]/i,
  /\bconst \w+ ?&|[(,]\s*[a-z_]\w* ?& ?\w*[,)][^;{]*\bconst\b/i,
  /^(?:extern|static|inline|void|int|bool)\b[^;(){}=]*\([^;(){}]*=[^;(){}]*\)/m,
];

/** Headers of several languages end in `.h`. */
export function isOtherThanC(text: string): boolean {
  if (/^#include <[a-z_]+>/m.test(text)) return true;
  const { code } = preprocess(text);
  return NOT_C.some((pattern) => pattern.test(code));
}

function checkC(text: string): ParseError | null {
  const { code, macros, unbalanced } = preprocess(text);
  if (unbalanced !== null) return { line: unbalanced, message: 'this conditional has no partner' };
  const tokens = new Tokens(code, macros);
  try {
    new Parser(tokens).file();
    return null;
  } catch (error) {
    if (error instanceof Mismatch) return tokens.error();
    if (error instanceof RangeError) return { line: 1, message: 'it is nested too deeply' };
    throw error;
  }
}
