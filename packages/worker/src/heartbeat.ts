const BEAT_EVERY_MS = 2000;
/** Less than the time after which the scheduler gives a worker's tasks to another. */
const CUT_OFF_MS = 15_000;

/** Beats until the returned function is called. Calls `cutOff` while no beat gets through. */
export function startHeartbeat(beat: () => Promise<void>, cutOff: () => void): () => void {
  let heardAt = performance.now();
  const beating = setInterval(() => {
    // The scheduler counts from some time after this, never from before.
    const sentAt = performance.now();
    beat().then(
      () => (heardAt = Math.max(heardAt, sentAt)),
      () => {},
    );
  }, BEAT_EVERY_MS);
  const watching = setInterval(() => {
    if (performance.now() > heardAt + CUT_OFF_MS) cutOff();
  }, BEAT_EVERY_MS / 2);
  return () => {
    clearInterval(beating);
    clearInterval(watching);
  };
}
