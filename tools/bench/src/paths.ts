import { join, resolve } from 'node:path';
import { type SubjectName, subjectOf } from './subjects.ts';

export const BENCH = resolve(import.meta.dirname, '..');
export const WORKSPACE = resolve(BENCH, '../..');
export const PEERS = join(BENCH, 'peers');

export const sourceOf = (subject: SubjectName, folder: 'adapters' | 'bundled'): string =>
  join(subjectOf(subject).peer ? PEERS : join(BENCH, 'src'), folder, `${subject}.ts`);

/** Beside the `node_modules` that it imports from. */
export const compiledAdapterOf = (subject: SubjectName): string =>
  join(subjectOf(subject).peer ? PEERS : BENCH, 'dist', `${subject}.js`);

export const WORKER = join(BENCH, 'dist/worker.js');
export const SCALING_WORKER = join(BENCH, 'dist/scaling-worker.js');
