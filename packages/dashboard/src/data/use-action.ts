// What a person sets off. A press often puts another button where the pointer is: Resume in place
// of Pause, or the next question's Approve. So after each one, all such buttons rest for a moment.
import { useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from 'react';
import { asError, isFinal, onReconnect } from './api.ts';

/** As long as most systems wait for the second click of a double click. */
const REST_MS = 500;

const rest = new EventTarget();
let restTimer: number | null = null;

export interface Action {
  busy: boolean;
  error: Error | null;
  run: (act: () => Promise<unknown>) => void;
}

/** An action's progress and its refusal. */
export function useAction(onDone?: () => void): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Error | null>(null);
  useEffect(() => onReconnect(() => setError((old) => (isFinal(old) ? old : null))), []);
  const run = (act: () => Promise<unknown>): void => {
    setBusy(true);
    setError(null);
    act()
      .then(onDone, (thrown: unknown) => setError(asError(thrown)))
      .finally(() => {
        restButtons();
        setBusy(false);
      });
  };
  return { busy, error, run };
}

export function restButtons(): void {
  if (restTimer !== null) clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    restTimer = null;
    rest.dispatchEvent(new Event('change'));
  }, REST_MS);
  rest.dispatchEvent(new Event('change'));
}

/** For a list: a click that was meant for one card must not go to another that has just taken its place. */
export function useRestOnShift(keys: string[]): void {
  const earlier = useRef<string[]>([]);
  useLayoutEffect(() => {
    if (earlier.current.some((key, index) => key !== keys[index])) restButtons();
    earlier.current = keys;
  });
}

export function useResting(): boolean {
  return useSyncExternalStore(onRestChange, () => restTimer !== null);
}

function onRestChange(changed: () => void): () => void {
  rest.addEventListener('change', changed);
  return () => rest.removeEventListener('change', changed);
}
