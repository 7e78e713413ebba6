// The entry point of a worker thread. Imported anywhere else, it does nothing.
import { parentPort, workerData } from 'node:worker_threads';
import type { WorkerData } from './protocol.ts';
import { serve } from './serve.ts';

const limits = (workerData as Partial<WorkerData> | null)?.quickjsLimits;
if (parentPort && limits) {
  // QuickJS learns the time zone from this method. A script must read the same dates on every host.
  Date.prototype.getTimezoneOffset = () => 0;
  await serve(parentPort, limits);
}
