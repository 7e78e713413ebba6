/** Something that is due at `rank`. The heap keeps `index`, which is -1 while the node is not in it. */
export interface HeapNode {
  rank: number;
  index: number;
  run(): void;
}

/** A binary heap, lowest rank first, from which any node can be removed. */
export class Heap {
  readonly #nodes: HeapNode[] = [];

  get first(): HeapNode | undefined {
    return this.#nodes[0];
  }

  add(node: HeapNode): HeapNode {
    this.#place(node, this.#nodes.length);
    return node;
  }

  remove(node: HeapNode): void {
    if (node.index < 0) return;
    const last = this.#nodes.pop();
    if (last && last !== node) this.#place(last, node.index);
    node.index = -1;
  }

  /** Fills the hole at `index` with `node`, after moving the hole to where the node belongs. */
  #place(node: HeapNode, index: number): void {
    const nodes = this.#nodes;
    for (;;) {
      const parent = index > 0 ? nodes[(index - 1) >> 1] : undefined;
      const left = nodes[2 * index + 1];
      const right = nodes[2 * index + 2];
      const child = left && right && right.rank < left.rank ? right : left;
      const other = parent && parent.rank > node.rank ? parent : child && child.rank < node.rank ? child : undefined;
      if (!other) break;
      const hole = other.index;
      nodes[(other.index = index)] = other;
      index = hole;
    }
    nodes[(node.index = index)] = node;
  }
}
