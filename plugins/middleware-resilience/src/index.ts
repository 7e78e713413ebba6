export type { ProviderLimits, ResilienceOptions, Route } from './options.ts';
export { resilience } from './resilience.ts';
export { isTransient } from './tool-retries.ts';
