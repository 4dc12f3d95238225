import type { Clocks } from '@helix/model';

/** Beats until the returned function is called. Calls `cutOff` while no beat gets through. */
export function startHeartbeat(
  clocks: Clocks,
  beat: () => Promise<void>,
  cutOff: () => void,
): () => void {
  let heardAt = performance.now();
  const beating = setInterval(() => {
    // The scheduler counts from some time after this, never from before.
    const sentAt = performance.now();
    beat().then(
      () => (heardAt = Math.max(heardAt, sentAt)),
      () => {},
    );
  }, clocks.heartbeatMs);
  const watching = setInterval(() => {
    if (performance.now() > heardAt + clocks.workerCutOffMs) cutOff();
  }, clocks.heartbeatMs / 2);
  return () => {
    clearInterval(beating);
    clearInterval(watching);
  };
}
