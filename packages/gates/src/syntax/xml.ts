import { parseXml, XmlError } from '@rgrove/parse-xml';
import { oneByOne } from './language.ts';

export const xml = oneByOne(({ text }) => {
  try {
    // A document type may declare entities, and the parser does not read it.
    parseXml(text, { ignoreUndefinedEntities: text.includes('<!DOCTYPE') });
    return null;
  } catch (error) {
    if (error instanceof RangeError) return { line: 1, message: 'it is nested too deeply' };
    if (!(error instanceof XmlError)) throw error;
    return { line: error.line, message: error.message.replace(/ \(line \d+[^]*/, '') };
  }
});
