import { DATA_FUNCTIONS } from './data-functions.ts';
import { ENTRY_FUNCTIONS } from './entry-functions.ts';
import { RUN_FUNCTIONS } from './run-functions.ts';
import { TABLES } from './tables.ts';

/** Append to the list, and never edit what has been released. Each runs with the store's schema as its search path. */
export const MIGRATIONS: readonly string[] = [TABLES + RUN_FUNCTIONS + DATA_FUNCTIONS + ENTRY_FUNCTIONS];

export const FORMAT = MIGRATIONS.length;
