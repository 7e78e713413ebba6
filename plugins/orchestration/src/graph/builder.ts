import type { Agent, AgentInput, Program, Tool } from '@actoviq/core';
import type { Job } from '../job.ts';
import type { Join } from '../scheduler.ts';
import { defineGraph, type Graph, type GraphOptions } from './compile.ts';
import type { GraphResult, NodeDefinition, NodeOptions, NodeView } from './types.ts';

type Results<N, A extends keyof N, J> = J extends 'all' ? Pick<N, A> : Partial<Pick<N, A>>;

type Options<TInput, N, A extends keyof N, J, I, O> = Omit<
  NodeOptions<NodeView<TInput, Results<N, A, J>>, I, O>,
  'after' | 'join'
> & { readonly after?: readonly A[]; readonly join?: J };

/** Each method returns a new builder. `N` holds the output of each node so far. */
export interface GraphBuilder<C, TInput, N> {
  tool<K extends string, I, O, A extends keyof N = never, J extends Join = 'all'>(
    id: K,
    tool: Tool<C, I, O>,
    options?: Options<TInput, N, A, J, NoInfer<I>, NoInfer<O>>,
  ): GraphBuilder<C, TInput, N & Record<K, O>>;

  /** Without an `input` function, a value that is no string reaches the agent as JSON text. */
  agent<K extends string, O, A extends keyof N = never, J extends Join = 'all'>(
    id: K,
    agent: Agent<C, O>,
    options?: Options<TInput, N, A, J, AgentInput, NoInfer<O>>,
  ): GraphBuilder<C, TInput, N & Record<K, O>>;

  /** Runs a workflow, another graph or any program. */
  workflow<K extends string, I, O, A extends keyof N = never, J extends Join = 'all'>(
    id: K,
    workflow: Program<C, I, O>,
    options?: Options<TInput, N, A, J, NoInfer<I>, NoInfer<O>>,
  ): GraphBuilder<C, TInput, N & Record<K, O>>;

  job<K extends string, I, O, A extends keyof N = never, J extends Join = 'all'>(
    id: K,
    job: Job<C, I, O>,
    options?: Options<TInput, N, A, J, NoInfer<I>, NoInfer<O>>,
  ): GraphBuilder<C, TInput, N & Record<K, O>>;

  /** Shows its input to a person, and passes on what they approve. */
  approval<K extends string, O = unknown, A extends keyof N = never, J extends Join = 'all'>(
    id: K,
    options?: Options<TInput, N, A, J, O, O>,
  ): GraphBuilder<C, TInput, N & Record<K, O>>;

  /** Checks and compiles the graph. A node that was skipped, blocked or collected has no result. */
  build<O = GraphResult<Partial<N>>>(
    output?: (result: GraphResult<Partial<N>>, input: TInput) => O,
  ): Graph<C, TInput, O>;
}

/** Shared between builders, so that adding a node copies nothing. */
interface Link {
  readonly node: NodeDefinition;
  readonly before: Link | undefined;
}

function builder(options: GraphOptions, last?: Link): Record<keyof GraphBuilder<never, never, never>, unknown> {
  const adding = (kind: string) => (id: string, target: unknown, given?: NodeOptions) =>
    builder(options, { node: { ...given, id, kind, target } as NodeDefinition, before: last });
  return {
    tool: adding('tool'),
    agent: adding('agent'),
    workflow: adding('workflow'),
    job: adding('job'),
    approval: (id: string, given?: NodeOptions) => adding('approval')(id, undefined, given),
    build(output?: (result: GraphResult) => unknown) {
      const nodes = [];
      for (let link = last; link; link = link.before) nodes.push(link.node);
      return defineGraph({ ...options, nodes: nodes.reverse(), output });
    },
  };
}

export function graph<TInput, TContext = unknown>(
  options: GraphOptions<TContext, TInput>,
): GraphBuilder<TContext, TInput, unknown> {
  return builder(options as GraphOptions) as GraphBuilder<TContext, TInput, unknown>;
}
