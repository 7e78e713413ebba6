export { containerSandbox, type ContainerOptions } from './container.ts';
export { processSandbox, type ProcessSandboxOptions } from './process-sandbox.ts';
export type { CommandOptions, IsolationOptions } from './options.ts';
export { unconfined, type UnconfinedOptions } from './unconfined.ts';
