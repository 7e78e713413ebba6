export { createWorker, type Worker } from './create-worker.ts';
export type { WorkerOptions } from './options.ts';
export type { Schedule } from './schedule.ts';
