import type { Item, Model, ModelRequest, ToolSpec } from '@actoviq/core';
import {
  type Calibration,
  type Checkpoint,
  type Context,
  findCheckpoint,
  isNote,
  recordsOf,
  updateState,
  WHOLE,
} from './checkpoint.ts';
import { project, type Projection } from './projection.ts';
import { itemsTokens, itemTokens, jsonTokens, textTokens } from './tokens.ts';

/** A report outside this range is of something else: a server that does not count, or a hosted tool's reading. */
const MIN_SCALE = 0.25;
const MAX_SCALE = 4;
/** The scale is kept a little above what was reported, and journaled only when it has drifted out of this margin. */
const MARGIN = 1.1;
const UNCALIBRATED: Calibration = { scale: 1 };

export const nameOf = ({ provider, id }: Model): string => `${provider}/${id}`;

/** One run's history and what the model sees of it. It is a cache: a turn adds only its new items to it. */
export class View {
  /** Without notes. */
  readonly history: Item[];
  checkpoint = WHOLE;
  /** The positions of the results that are shown cut. */
  cut: readonly number[] = [];
  /** The prompt has changed since a manifest last described it. */
  needsManifest = true;
  models: Record<string, Calibration> = {};

  readonly #runId: string;
  readonly #traceId: string;
  readonly #recall: ToolSpec;
  #request: ModelRequest;
  #shown: Item[] = [];
  #shownTokens = 0;
  #fixedTokens = 0;
  #toolsWithRecall: readonly ToolSpec[] | undefined;

  private constructor(ctx: Context, request: ModelRequest, recall: ToolSpec) {
    this.#runId = ctx.runId;
    this.#traceId = ctx.traceId;
    this.#recall = recall;
    this.#request = request;
    this.history = request.items.filter((item) => !isNote(item));
    this.#countFixed();
  }

  /** Takes up whatever this run, or one before it in its session, has already compacted. */
  static async open(ctx: Context, request: ModelRequest, recall: ToolSpec): Promise<View> {
    const view = new View(ctx, request, recall);
    const records = recordsOf(ctx);
    const checkpoint = findCheckpoint(records, view.history);
    view.models = { ...records.find(({ models }) => models)?.models };
    await view.show(ctx, checkpoint);
    return view;
  }

  /** Takes in the run's next request. Returns false if that does not go on from the last one. */
  advance({ runId, traceId }: Context, request: ModelRequest): boolean {
    const before = this.#request;
    const { items } = request;
    if (runId !== this.#runId || traceId !== this.#traceId) return false;
    for (let at = before.items.length - 1; at >= 0; at--) if (items[at] !== before.items[at]) return false;
    this.#request = request;
    for (const item of items.slice(before.items.length)) {
      this.history.push(item);
      this.#shown.push(item);
      this.#shownTokens += itemTokens(item);
    }
    const hasSameTools =
      request.tools === before.tools ||
      (request.tools?.length === before.tools?.length &&
        request.tools?.every((tool, at) => tool === before.tools?.[at]));
    if (!hasSameTools || request.instructions !== before.instructions || request.output !== before.output) {
      this.#countFixed();
    }
    return true;
  }

  /** The cut results are stored each time, since a fork or a snapshot carries only the history that they came from. */
  async show({ artifacts }: Context, checkpoint: Checkpoint): Promise<void> {
    const store = (text: string): Promise<string> => artifacts.put(new TextEncoder().encode(text));
    const { items, cut } = await project(this.history, checkpoint, store);
    this.checkpoint = checkpoint;
    this.cut = cut;
    this.#shown = [...items];
    this.#shownTokens = itemsTokens(items);
    this.needsManifest = true;
  }

  /** The estimate for the whole request, before calibration. */
  get tokens(): number {
    return this.#fixedTokens + this.#shownTokens;
  }

  tokensWith({ items }: Projection): number {
    return this.#fixedTokens + itemsTokens(items);
  }

  /** The request as the model is to get it. */
  request({ policy }: Context): ModelRequest {
    const request = this.#request;
    if (this.checkpoint === WHOLE && this.history.length === request.items.length) return request;
    const items = this.#shown.slice();
    const mayRecall =
      this.cut.length > 0 && request.tools && policy.allowedTools?.includes(this.#recall.name) !== false;
    return { ...request, items, tools: mayRecall ? this.#toolsWithRecall : request.tools };
  }

  calibration(model: Model): Calibration {
    return this.models[nameOf(model)] ?? UNCALIBRATED;
  }

  /** Learns from the input tokens that the provider counted in the current request. */
  observe(ctx: Context, model: Model, inputTokens: number): void {
    const ratio = inputTokens / this.tokens;
    const { scale } = this.calibration(model);
    if (!(ratio >= MIN_SCALE && ratio <= MAX_SCALE) || (ratio <= scale && scale <= ratio * MARGIN)) return;
    this.calibrate(ctx, model, { scale: Math.ceil(100 * ratio * Math.sqrt(MARGIN)) / 100 });
  }

  calibrate(ctx: Context, model: Model, change: Partial<Calibration>): void {
    this.models[nameOf(model)] = { ...this.calibration(model), ...change };
    updateState(ctx, { models: this.models });
  }

  #countFixed(): void {
    const { instructions, tools, output } = this.#request;
    // The recall tool is always counted, so that offering it cannot tip a request over.
    this.#toolsWithRecall = tools && [...tools, this.#recall];
    this.#fixedTokens = textTokens(instructions) + jsonTokens(this.#toolsWithRecall) + jsonTokens(output);
    this.needsManifest = true;
  }
}
