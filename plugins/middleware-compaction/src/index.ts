export { type Compaction, compaction } from './compaction.ts';
export type { CompactionManifest } from './manifest.ts';
export type { CompactionOptions } from './options.ts';
