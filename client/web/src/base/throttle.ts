/** Runs `action` at most once an interval: at once if it may, and always after the last call. */
export function throttle(intervalMs: number, action: () => void): () => void {
  let resting = false;
  let wanted = false;
  const run = (): void => {
    wanted = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (wanted) run();
    }, intervalMs);
    action();
  };
  return run;
}
