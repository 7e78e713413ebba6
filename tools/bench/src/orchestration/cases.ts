import type { Script } from '../sample/script.ts';

/** The nodes that each node comes after, given its number and how many there are. */
export const SHAPES = {
  chain: (at: number): number[] => (at === 0 ? [] : [at - 1]),
  fan: (at: number, size: number): number[] =>
    at === size - 1 ? Array.from({ length: size - 2 }, (_none, index) => index + 1) : at === 0 ? [] : [0],
  /** Rows of ten, where each node needs two of the row before. */
  mesh: (at: number): number[] => (at < 10 ? [] : [at - 10, at - 10 - (at % 10) + ((at + 1) % 10)]),
};

export interface Case {
  readonly shape: keyof typeof SHAPES | 'team';
  /** Nodes or members. */
  readonly size: number;
  readonly sqlite: boolean;
  /** Leaves `limits.maxParallelTools` at its default, which only a fan exceeds. */
  readonly defaults?: boolean;
}

interface Setup {
  readonly script: Script;
  readonly database: string | undefined;
  readonly defaults: boolean | undefined;
}

/** Each builds its graph, runs it once, closes its store, and resolves to how many results it got. */
export interface Orchestrator {
  /** Each node calls `script.echo` once, with its number. */
  graph(after: readonly (readonly number[])[], setup: Setup): Promise<number>;
  /** Each prompt goes to an agent of its own, all at once. */
  team(prompts: readonly string[], setup: Setup): Promise<number>;
}
