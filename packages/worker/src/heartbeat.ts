import type { Clocks } from '@helix/model';

/** Beats until the returned function is called. Calls `cutOff` while no beat gets through. */
export function startHeartbeat(
  clocks: Clocks,
  beat: () => Promise<void>,
  cutOff: () => void,
  unlinkedMs: () => number,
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
  let lookedAt = heardAt;
  const watching = setInterval(() => {
    const now = performance.now();
    // While this process slept it sent nothing, which says nothing about Redis.
    const hasSlept = now > lookedAt + 2 * clocks.heartbeatMs;
    if (hasSlept) heardAt = Math.max(heardAt, now + clocks.wakeUpMs - clocks.workerCutOffMs);
    lookedAt = now;
    const isUnlinked = Math.min(unlinkedMs(), now - heardAt) > clocks.unlinkedCutOffMs;
    if (isUnlinked || now > heardAt + clocks.workerCutOffMs) cutOff();
  }, clocks.heartbeatMs / 2);
  return () => {
    clearInterval(beating);
    clearInterval(watching);
  };
}
