type Read<Value> = (key: string) => Promise<Value>;

/**
 * Lets at most one reading of a key be under way. Whoever asks meanwhile shares the next, so no one
 * gets a value from before their call, and memory does not grow with the number of readers.
 */
export function singleFlight<Value>(read: Read<Value>): Read<Value> {
  const current = new Map<string, Promise<Value>>();
  const next = new Map<string, Promise<Value>>();

  function begin(key: string): Promise<Value> {
    next.delete(key);
    const reading = read(key).finally(() => current.delete(key));
    current.set(key, reading);
    return reading;
  }

  return (key) => {
    const waiting = next.get(key);
    if (waiting) return waiting;
    const underWay = current.get(key);
    if (!underWay) return begin(key);
    const again = (): Promise<Value> => begin(key);
    const following = underWay.then(again, again);
    next.set(key, following);
    return following;
  };
}
