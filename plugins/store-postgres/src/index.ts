export type { PostgresOptions } from './options.ts';
export { postgres, type PostgresStore } from './postgres.ts';
