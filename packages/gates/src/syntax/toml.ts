import { parse, TomlError } from 'smol-toml';
import { oneByOne } from './language.ts';

export const toml = oneByOne(({ text }) => {
  try {
    parse(text, { integersAsBigInt: 'asNeeded' });
    return null;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { line: error.line, message: error.message.split('\n')[0] ?? '' };
  }
});
