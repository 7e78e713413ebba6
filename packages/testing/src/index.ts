export * from './crash/crash-test.ts';
export type * from './crash/options.ts';
export { type Divergence, ReplayError } from './replay/divergence.ts';
export type { ReplayOptions } from './replay/playback.ts';
export type { Recording } from './replay/recording.ts';
export * from './replay/replay.ts';
export * from './scripted-model.ts';
export * from './virtual-clock.ts';
