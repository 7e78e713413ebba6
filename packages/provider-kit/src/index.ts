export * from './capabilities.ts';
export * from './exchange.ts';
export * from './failure.ts';
export * from './history.ts';
export type { ItemRules, SendableItem, SendablePart, SendableResult } from './sendable.ts';
export * from './schema.ts';
export * from './wire.ts';
