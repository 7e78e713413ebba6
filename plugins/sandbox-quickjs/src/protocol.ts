// What the host and a worker say to each other.

export interface Limits {
  readonly memoryMb: number;
  readonly stackKb: number;
  readonly timeMs: number;
  readonly outputChars: number;
}

export type Limit = 'memory' | 'stack' | 'time' | 'output';

export interface Request {
  /** Begin a new realm, in place of the last. */
  readonly isFresh: boolean;
  readonly pieces: readonly string[];
}

export type Result =
  | { readonly type: 'done'; readonly sent: readonly string[]; readonly leftMs: number }
  | { readonly type: 'exceeded'; readonly limit: Limit }
  | { readonly type: 'threw'; readonly message: string };

/** `ready` says that a fresh realm has been built, and its time begins. */
export type Reply = Result | { readonly type: 'ready' };

export interface WorkerData {
  readonly quickjsLimits: Limits;
}
