import { messageOf } from '@actoviq/core/util';

export interface Problem {
  /** After an `error` the file is left out. After a `warning` it loads, if there is one. */
  readonly severity: 'error' | 'warning';
  readonly path: string;
  /** Counts from 1. */
  readonly line?: number;
  readonly message: string;
}

/** As compilers print them, with no character that a terminal would act on. */
export function describeProblem({ severity, path, line, message }: Problem): string {
  return `${path}${line ? `:${line}` : ''}: ${severity}: ${message}`.replace(/\p{Cc}/gu, ' ');
}

/** A fault at a known line of the file that is being read. */
export class LineError extends Error {
  readonly line: number | undefined;

  constructor(message: string, line: number | undefined) {
    super(message);
    this.line = line;
  }
}

export type Warn = (message: string, line?: number) => void;

export class Problems {
  readonly list: Problem[] = [];

  warn(path: string, message: string, line?: number): void {
    this.list.push({ severity: 'warning', path, line, message });
  }

  /** Turns a failure to read one path into a problem, so that the others still load. */
  async attempt<T>(path: string, read: (warn: Warn) => Promise<T>): Promise<T | undefined> {
    try {
      return await read((message, line) => this.warn(path, message, line));
    } catch (error) {
      const line = error instanceof LineError ? error.line : undefined;
      this.list.push({ severity: 'error', path, line, message: messageOf(error) });
      return undefined;
    }
  }
}
