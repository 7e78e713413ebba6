import type {
  Agent,
  Awaitable,
  Decision,
  Limits,
  Policy,
  Program,
  RunEvent,
  RunResult,
  Subject,
  Tool,
} from '@actoviq/core';

export interface Handle extends AsyncIterable<RunEvent> {
  readonly result: Promise<RunResult>;
  cancel(): Promise<void>;
}

/** What we use of a runtime. `createRuntime()` gives one. */
export interface ServedRuntime {
  stream(target: never, input: never, options: never): Handle;
  resume(runId: string, decisions: readonly Decision[], options: never): Handle;
}

/** Whose runs a client's calls are. These are options of a run. */
export interface Caller {
  readonly tenantId?: string;
  readonly subject?: Subject;
  readonly context?: unknown;
  readonly policy?: Policy;
  readonly limits?: Partial<Limits>;
  readonly workspace?: string;
}

export interface McpServerOptions {
  readonly runtime: ServedRuntime;
  /** Defaults to `actoviq`. */
  readonly name?: string;
  readonly version?: string;
  readonly instructions?: string;
  /** Each becomes a tool, named by its id, that takes a `message`. */
  readonly agents?: readonly Agent<never, unknown>[];
  readonly tools?: readonly Tool<never>[];
  /** Let the client's user approve calls. Otherwise a run that needs approval waits for the host. */
  readonly clientApproves?: boolean;
  /** Host names, or `name:port`, that HTTP requests may be addressed to. Defaults to the loopback names. */
  readonly allowedHosts?: readonly string[];
  /** The origins of web pages that may call. By default none may, but for the server's own. */
  readonly allowedOrigins?: readonly string[];
  /** Asked on each HTTP request. Return a response, or nothing, to refuse it. */
  readonly authorize?: (request: Request) => Awaitable<Caller | Response | undefined>;
  /** Keep HTTP sessions in memory, which elicitation needs. */
  readonly sessions?: boolean;
}

export type Target = Agent<never, unknown> | Program<never>;
