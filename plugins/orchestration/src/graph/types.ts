import type { JsonObject, RetryPolicy, Schema, SerializedError, Tool } from '@actoviq/core';
import type { FailurePolicy, Target } from '../failure-policy.ts';
import type { JobAbility } from '../job.ts';
import type { Join } from '../scheduler.ts';

export type NodeKind = 'tool' | 'agent' | 'workflow' | 'approval' | 'job';

/** `list` makes an array of the outputs, `concat` joins arrays, and `merge` joins objects, the later key winning. */
export type ReducerName = 'list' | 'concat' | 'merge';

/** What a node's functions see. They run again on each replay, so they must be pure. */
export interface NodeView<TInput = unknown, TResults = Record<string, unknown>> {
  /** The graph's. */
  readonly input: TInput;
  /** The outputs of the nodes in `after` that had completed when this one became ready. */
  readonly results: TResults;
  /** What the node gets if it has no `input` function. */
  readonly value: unknown;
}

export interface Round<TOutput = unknown> {
  /** Counts from 1. */
  readonly iteration: number;
  /** The node's output in the iteration before. */
  readonly previous?: TOutput;
}

export interface NodeOptions<TView = NodeView, TNodeInput = unknown, TOutput = unknown> {
  /** For people, in Mermaid. It is no part of the digest. */
  readonly label?: string;
  readonly after?: readonly string[];
  /** Defaults to `all`. */
  readonly join?: Join;
  /** Makes one value of the outputs, which come in the order of `after`. */
  readonly reduce?: ReducerName | ((outputs: unknown[]) => unknown);
  /** When it is false the node is skipped. */
  readonly when?: (view: TView) => boolean;
  readonly input?: (view: TView & Round<TOutput>) => TNodeInput;
  /** Checked as well as the target's own. */
  readonly inputSchema?: Schema;
  readonly outputSchema?: Schema<TOutput>;
  readonly retry?: RetryPolicy;
  readonly timeoutMs?: number;
  /** A person must approve the node's input, and may edit it. A string is the reason that they are shown. */
  readonly approval?: boolean | string;
  /** Defaults to `fail-fast`. */
  readonly onFailure?: FailurePolicy;
  /** Runs the node `max` times or, with `until`, until that is true. If it never is, the node fails. */
  readonly loop?: { readonly max: number; readonly until?: (output: TOutput) => boolean };
  /** Nodes that share one never run together. */
  readonly domains?: readonly string[];
}

export type NodeDefinition = NodeOptions & { readonly id: string } & (
    | { readonly kind: 'tool'; readonly target: Tool<never> }
    | { readonly kind: 'agent' | 'workflow' | 'job'; readonly target: Target }
    | { readonly kind: 'approval'; readonly target?: undefined }
  );

export interface GraphResult<TResults = Record<string, unknown>> {
  readonly results: TResults;
  /** Of the nodes whose policy is `collect`. */
  readonly failures: Record<string, SerializedError>;
  /** The nodes that a condition ruled out, and those that a failure did. */
  readonly skipped: string[];
  readonly blocked: string[];
}

/** Functions are no JSON, so the IR says only that there is one: `code`. */
export interface NodeIR {
  readonly id: string;
  readonly kind: NodeKind;
  readonly label?: string;
  readonly target?: {
    readonly id: string;
    readonly version?: string;
    readonly effect?: string;
    readonly supports?: readonly JobAbility[];
  };
  readonly after: readonly string[];
  readonly join: Join;
  readonly reduce?: ReducerName | 'code';
  readonly when?: 'code';
  readonly input?: 'code';
  /** Keys of the graph's `schemas`. */
  readonly accepts?: string;
  readonly produces?: string;
  readonly retry?: Omit<RetryPolicy, 'when'>;
  readonly timeoutMs?: number;
  readonly approval?: { readonly reason?: string };
  readonly onFailure: FailurePolicy;
  readonly loop?: { readonly max: number; readonly until?: 'code' };
  readonly domains: readonly string[];
}

/** The execution IR: a graph as JSON. */
export interface GraphIR {
  readonly format: 1;
  readonly id: string;
  readonly version?: string;
  /** Of everything else but the labels. A run resumes only under the digest that it began with. */
  readonly digest: string;
  readonly input?: string;
  /** Each comes after all that it depends on. */
  readonly nodes: readonly NodeIR[];
  /** JSON Schemas, by their digests. */
  readonly schemas: { readonly [key: string]: JsonObject };
}
