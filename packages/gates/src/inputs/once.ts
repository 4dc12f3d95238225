/** Fetches a value when it is first asked for. */
export function once<T>(fetch: () => Promise<T>): () => Promise<T> {
  let value: Promise<T> | undefined;
  return () => (value ??= fetch());
}
