import { messageOf } from '@helix/text';
import { isMap, isScalar, parseAllDocuments, visit, type YAMLMap } from 'yaml';
import { lineAt } from '../format.ts';
import { oneByOne } from './language.ts';

const TOO_DEEP = { line: 1, message: 'it is nested too deeply' };

export const yaml = oneByOne(({ text }) => {
  try {
    // The library's own check for repeated keys is quadratic.
    const options = { prettyErrors: false, merge: true, uniqueKeys: false };
    for (const document of parseAllDocuments(text, options)) {
      const [error] = document.errors;
      if (error?.code === 'RESOURCE_EXHAUSTION') return TOO_DEEP;
      if (error) return { line: lineAt(text, error.pos[0]), message: error.message };

      const anchors = new Set<string>();
      const dangling: { source: string; range?: number[] | null }[] = [];
      let repeated: number | undefined;
      visit(document, {
        Value(_key, node) {
          if (node.anchor) anchors.add(node.anchor);
          if (isMap(node)) repeated ??= repeatedKeyIn(node);
        },
        Alias: (_key, alias) => void (anchors.has(alias.source) || dangling.push(alias)),
      });
      if (repeated !== undefined) {
        return { line: lineAt(text, repeated), message: 'Map keys must be unique' };
      }
      const [alias] = dangling;
      if (alias) {
        const message = `there is no anchor &${alias.source} above this alias`;
        return { line: lineAt(text, alias.range?.[0] ?? 0), message };
      }
    }
    return null;
  } catch (error) {
    return error instanceof RangeError ? TOO_DEEP : { line: 1, message: messageOf(error) };
  }
});

/** The offset of the first key that the mapping already has. */
function repeatedKeyIn({ items }: YAMLMap): number | undefined {
  const seen = new Set<unknown>();
  for (const { key } of items) {
    if (!isScalar(key)) continue;
    if (seen.has(key.value)) return key.range?.[0] ?? 0;
    seen.add(key.value);
  }
  return undefined;
}
