import { useState } from 'react';

/** The first value that there was. A default that went on changing would move the page under its reader. */
export function useFirst<T>(value: T | undefined): T | undefined {
  const [first, setFirst] = useState(value);
  if (first === undefined && value !== undefined) setFirst(value);
  return first ?? value;
}
