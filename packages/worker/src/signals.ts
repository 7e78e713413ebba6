/** Calls `stop` on any of the signals. Returns a function that stops listening. */
export function stopOnSignals(signals: readonly string[], stop: () => Promise<void>): () => void {
  const listener = (signal: NodeJS.Signals): void => {
    // Listening took away the signal's default, which ends the process. With other listeners, that is left to them.
    const isAlone = process.listenerCount(signal) === 1;
    void stop().then(() => isAlone && process.kill(process.pid, signal));
  };
  // First in line, to count `once` listeners before they go.
  for (const signal of signals) process.prependListener(signal as NodeJS.Signals, listener);
  return () => {
    for (const signal of signals) process.off(signal, listener);
  };
}
