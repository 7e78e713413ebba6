import type { Model, ModelRequest } from '@actoviq/core';
import type { Reason } from './compact.ts';
import { positionsInView } from './projection.ts';
import { itemsTokens, jsonTokens, textTokens } from './tokens.ts';
import { nameOf, type View } from './view.ts';

/** Positions in the conversation, from the first up to but without the second. */
type Range = readonly [from: number, to: number];

/** The value of a `compaction.manifest` event. Until the next one, requests only add to the one that it describes. */
export type CompactionManifest = {
  /** `prompt` is a run's first request, or a change of its instructions or tools. */
  readonly reason: Reason | 'prompt';
  readonly model: string;
  readonly tokens: number;
  /** Of the request as it would have been without this compaction. */
  readonly tokensBefore: number;
  readonly sections: readonly { readonly name: string; readonly source: string; readonly tokens: number }[];
  /** Each item is in one of these: shown whole, shown cut, replaced by the summary, or stale reasoning. */
  readonly kept: readonly Range[];
  readonly offloaded: readonly Range[];
  readonly summarised: readonly Range[];
  readonly dropped: readonly Range[];
};

type Fate = 'kept' | 'offloaded' | 'summarised' | 'dropped';

function fatesOf({ history, checkpoint, cut }: View): Record<Fate, Range[]> {
  const ranges: Record<Fate, [number, number][]> = { kept: [], offloaded: [], summarised: [], dropped: [] };
  const inView = new Map<number, Fate>(positionsInView(history, checkpoint).map((at) => [at, 'kept']));
  for (const at of cut) inView.set(at, 'offloaded');
  for (let at = 0; at < history.length; at++) {
    const list = ranges[inView.get(at) ?? (at < checkpoint.summarised ? 'summarised' : 'dropped')];
    const last = list.at(-1);
    if (last?.[1] === at) last[1]++;
    else list.push([at, at + 1]);
  }
  return ranges;
}

export function manifestOf(
  view: View,
  model: Model,
  request: ModelRequest,
  reason: CompactionManifest['reason'],
  before: number,
): CompactionManifest {
  const { scale } = view.calibration(model);
  const section = (name: string, source: string, tokens: number) => ({
    name,
    source,
    tokens: Math.round(tokens * scale),
  });
  const { instructions, sections: added = [], tools = [], output, items } = request;
  const addedTokens = added.reduce((sum, { text }) => sum + textTokens(text), 0);
  const summaries = view.checkpoint.summarised > 0 ? 1 : 0;
  const sections = [
    section('instructions', 'agent', textTokens(instructions) - addedTokens),
    ...added.map(({ name, source, text }) => section(name, source, textTokens(text))),
    ...tools.map((tool) => section(tool.name, 'tool', jsonTokens(tool))),
    section('output', 'agent', jsonTokens(output)),
    section('summary', 'compaction', itemsTokens(items.slice(0, summaries))),
    section('history', 'conversation', itemsTokens(items.slice(summaries))),
  ];
  return {
    reason,
    model: nameOf(model),
    tokens: Math.round(view.tokens * scale),
    tokensBefore: Math.round(before * scale),
    sections: sections.filter(({ tokens }) => tokens > 0),
    ...fatesOf(view),
  };
}
