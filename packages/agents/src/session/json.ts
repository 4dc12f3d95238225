/** Undefined if the text is no JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON with each string masked by itself, since a secret is not known again once it is escaped. */
export function maskedJson(value: unknown, mask: (text: string) => string): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'string' ? mask(item) : item,
  );
}
