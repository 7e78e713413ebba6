import type { GraphIR, NodeIR, NodeKind } from './types.ts';

const SHAPES: Record<NodeKind, readonly [open: string, close: string]> = {
  tool: ['[', ']'],
  agent: ['([', '])'],
  workflow: ['[[', ']]'],
  approval: ['{', '}'],
  job: ['[/', '/]'],
};

/** Whatever is not plainly text becomes an entity, so that a label can be neither syntax, Markdown nor HTML. */
const escape = (text: string): string => text.replace(/[^\p{L}\p{N} .,]/gu, (char) => `#${char.codePointAt(0)};`);

function edgesOf({ id, after, join, when, loop }: NodeIR, nameOf: (id: string) => string): string[] {
  const arrow = (when ? '-.->' : '-->') + (join === 'all' ? '' : `|"${escape(String(join))}"|`);
  const edges = after.map((source) => `${nameOf(source)} ${arrow} ${nameOf(id)}`);
  return loop ? [...edges, `${nameOf(id)} -->|"up to ${escape(String(loop.max))}"| ${nameOf(id)}`] : edges;
}

/** A flowchart, with a shape for each kind of node, and dotted edges into nodes that have a condition. */
export function toMermaid({ nodes }: GraphIR): string {
  const places = new Map(nodes.map(({ id }, at) => [id, at]));
  const nameOf = (id: string): string => `n${places.get(id)}`;
  const boxes = nodes.map(({ id, kind, label }) => nameOf(id) + SHAPES[kind].join(`"${escape(label || id)}"`));
  return ['flowchart TD', ...boxes, ...nodes.flatMap((node) => edgesOf(node, nameOf))].join('\n  ') + '\n';
}
