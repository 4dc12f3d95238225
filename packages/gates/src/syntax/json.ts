import { messageOf } from '@helix/text';
import { oneByOne, type ParseError } from './language.ts';

/** Files whose readers allow comments and trailing commas. */
const WITH_COMMENTS =
  /\.jsonc$|(?:^|\/)(?:[tj]sconfig[^/]*|\.?(?:eslintrc|babelrc|devcontainer|swcrc)|deno|turbo|typedoc|tslint|api-extractor|\.vscode\/[^/]+)\.json$/i;

/** The parser that finds an error's line needs some hundred times a file's size in memory. */
const LOCATED_CHARACTERS = 512 * 1024;

export const json = oneByOne(({ path, text }) =>
  checkJson(text, /\.json5$/i.test(path) ? 'json5' : WITH_COMMENTS.test(path) ? 'jsonc' : 'json'),
);

export async function checkJson(
  text: string,
  mode: 'json' | 'jsonc' | 'json5',
): Promise<ParseError | null> {
  let strictFault: ParseError;
  try {
    JSON.parse(text);
    return null;
  } catch (error) {
    strictFault = { line: 1, message: messageOf(error) };
  }
  if (mode === 'json' && text.length > LOCATED_CHARACTERS) return strictFault;
  // For a text that is cut off, momoa blames the last token or the first line.
  if (mode === 'json' && failedAtEnd(strictFault.message, text)) {
    return { line: text.trimEnd().split('\n').length, message: 'The file ends too early.' };
  }
  const { parse } = await import('@humanwhocodes/momoa');
  try {
    parse(text, { mode, allowTrailingCommas: mode !== 'json' });
    return mode === 'json' ? strictFault : null;
  } catch (error) {
    const { line = 1 } = error as { line?: number };
    return { line, message: messageOf(error).replace(/ \(\d+:\d+\)$/, '') };
  }
}

function failedAtEnd(message: string, text: string): boolean {
  const position = / JSON at position (\d+)/.exec(message)?.[1];
  return message === 'Unexpected end of JSON input' || Number(position) === text.length;
}
