// Finds the domains that a request is about, by German and English keywords.
import type { Domain } from '../../config/domains.ts';

export interface DomainMatch<D = Domain> {
  domain: D;
  /** Those of its keywords that the text has. */
  keywords: string[];
}

/** A shorter keyword, such as SSI or API, is found by chance in too many words. */
const MIN_LENGTH_IN_COMPOUND = 5;
/** Less than this beside a keyword is no word: ob-server, P-artikel. */
const MIN_PART_LENGTH = 3;
const ENDING = /^(s|es|e|en|n|er|ern|ed|ik|nr|id)?$/;
/** These make another word of it: product-ion, Produkt-ivität, server-less. */
const DERIVATION = /^(ion|iv|ial|less)/;
const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu;

/** The domains whose keywords a text has: those with the most first, else in the order given. */
export function routeDomains<D extends Pick<Domain, 'keywords'>>(
  text: string,
  domains: readonly D[],
): DomainMatch<D>[] {
  // The second reading finds the API in "RestAPI" and "APIKey"; the first keeps "BiSS" whole.
  const readings = [text, text.replace(CAMEL_HUMP, ' ')].map(wordsOf);
  const occurs = (keyword: string): boolean => {
    const phrase = wordsOf(keyword);
    return phrase.length > 0 && readings.some((words) => hasPhrase(words, phrase));
  };
  return domains
    .map((domain) => ({ domain, keywords: domain.keywords.filter(occurs) }))
    .filter(({ keywords }) => keywords.length > 0)
    .sort((a, b) => b.keywords.length - a.keywords.length);
}

/** Stückliste, Stueckliste and STUCKLISTE all come out the same. */
function wordsOf(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .replace(/[\p{M}\u00ad]/gu, '')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/([aou])e/g, '$1');
  return folded.match(/[\p{L}\p{N}]+[+#]*/gu) ?? [];
}

function hasPhrase(words: string[], phrase: string[]): boolean {
  return words.some((_, start) =>
    phrase.every((part, offset) => isFormOf(words[start + offset] ?? '', part)),
  );
}

function isFormOf(word: string, keyword: string): boolean {
  if (word === keyword || word === `${keyword}s`) return true;
  if (keyword.length < MIN_LENGTH_IN_COMPOUND) return false;
  if (keyword.endsWith('y') && word === `${keyword.slice(0, -1)}ies`) return true;
  for (let at = word.indexOf(keyword); at !== -1; at = word.indexOf(keyword, at + 1)) {
    const rest = word.slice(at + keyword.length);
    const isWord = rest.length >= MIN_PART_LENGTH && !DERIVATION.test(rest);
    if ((at === 0 || at >= MIN_PART_LENGTH) && (isWord || ENDING.test(rest))) return true;
  }
  return false;
}
