import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { ActoviqError } from '@actoviq/core';
import * as z from 'zod';

export interface CommandOptions {
  /** Variables that commands see, besides the few that any program needs. */
  readonly env?: { readonly [name: string]: string };
  /** The longest that a command may run. Defaults to 10 minutes. */
  readonly timeoutMs?: number;
  /** The longest that a job may run. Defaults to an hour. */
  readonly jobTimeoutMs?: number;
  /** Defaults to 30,000. */
  readonly maxOutputChars?: number;
  /** Where jobs keep their state. It must lie outside every workspace. Defaults to `~/.actoviq/jobs`. */
  readonly jobsFolder?: string;
}

export interface IsolationOptions extends CommandOptions {
  /** Opens the whole network. Defaults to false. */
  readonly network?: boolean;
  /** Defaults to 2,048. */
  readonly memoryMb?: number;
  /** Folders that commands may read, besides the system's and the workspace. */
  readonly readable?: readonly string[];
  /** Lets commands change `.git`, and so plant hooks that your own git would run. Defaults to false. */
  readonly writableGit?: boolean;
}

export type CommandSettings = Required<CommandOptions>;
export type IsolationSettings = Required<IsolationOptions>;

/** Past this, a timer fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

const absolutePath = () => z.string().refine(isAbsolute, 'Expected an absolute path');
const duration = () => z.int().positive().max(MAX_TIMER_MS);

export const commandFields = () => ({
  env: z.record(z.string().regex(/^[^=\0]+$/), z.string()).default({}),
  timeoutMs: duration().default(600_000),
  jobTimeoutMs: duration().default(3_600_000),
  maxOutputChars: z.int().min(2).default(30_000),
  jobsFolder: absolutePath().default(() => join(homedir(), '.actoviq', 'jobs')),
});

export const isolationFields = () => ({
  ...commandFields(),
  network: z.boolean().default(false),
  memoryMb: z.int().positive().default(2048),
  readable: z.array(absolutePath()).default([]),
  writableGit: z.boolean().default(false),
});

export function parseOptions<T>(owner: string, schema: z.ZodType<T>, options: unknown): T {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  throw new ActoviqError(
    'invalid_definition',
    `The options of ${owner}() are wrong.\n${z.prettifyError(parsed.error)}`,
  );
}
