import { explainJson } from '@helix/project';
import { messageOf } from '@helix/text';
import { oneByOne, type ParseError } from './language.ts';

/** Files whose readers allow comments and trailing commas. */
const WITH_COMMENTS =
  /\.jsonc$|(?:^|\/)(?:[tj]sconfig[^/]*|\.?(?:eslintrc|babelrc|devcontainer|swcrc)|deno|turbo|typedoc|tslint|api-extractor|\.vscode\/[^/]+)\.json$/i;

export const json = oneByOne(({ path, text }) =>
  checkJson(text, /\.json5$/i.test(path) ? 'json5' : WITH_COMMENTS.test(path) ? 'jsonc' : 'json'),
);

export async function checkJson(
  text: string,
  mode: 'json' | 'jsonc' | 'json5',
): Promise<ParseError | null> {
  const strictFault = explainJson(text);
  if (mode === 'json' || !strictFault) return strictFault;
  const { parse } = await import('@humanwhocodes/momoa');
  try {
    parse(text, { mode, allowTrailingCommas: true });
    return null;
  } catch (error) {
    const { line = 1 } = error as { line?: number };
    return { line, message: messageOf(error).replace(/ \(\d+:\d+\)$/, '') };
  }
}
