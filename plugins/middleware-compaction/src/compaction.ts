import {
  ActoviqError,
  defineMiddleware,
  defineProgram,
  type HookContext,
  isActoviqError,
  type Item,
  type Middleware,
  type ModelCall,
  type ModelRef,
  type ModelResponse,
  type Program,
} from '@actoviq/core';
import { approvalKey, type Context, leaveNote, stateOf, updateState } from './checkpoint.ts';
import { compact, type Reason } from './compact.ts';
import { type CompactionManifest, manifestOf } from './manifest.ts';
import { type CompactionOptions, type Settings, settingsOf } from './options.ts';
import { recallTool } from './recall.ts';
import { nameOf, View } from './view.ts';

const MAX_RECOVERIES = 3;
/** After an overflow, a request is held to this share of the one that was refused. */
const AFTER_OVERFLOW = 0.8;
/** Stands in for a window that nobody has stated, when compaction is demanded. */
const ASSUMED_WINDOW = 100_000;

export interface Compaction extends Middleware {
  /** A program that compacts the session it is run in, without a turn. `model` is the one that the session uses. */
  program(model: ModelRef): Program<unknown, unknown, CompactionManifest>;
}

/** What is left of a window for input, in estimated tokens. */
function roomIn(window: number, view: View, { model, request }: ModelCall): number {
  const reserved = Math.min(request.settings?.maxOutputTokens ?? 0, window / 2);
  return (window - reserved) / view.calibration(model).scale;
}

function roomFor(view: View, call: ModelCall, { contextWindow = Infinity }: Settings): number {
  const { scale, overflowedAt = Infinity } = view.calibration(call.model);
  const window = Math.min(contextWindow, call.model.capabilities.contextWindow ?? Infinity);
  return Math.min(roomIn(window, view, call), (overflowedAt * AFTER_OVERFLOW) / scale);
}

/** Compacts if there is a reason to, and describes the request if it is more than a continuation of the last. */
async function fit(
  ctx: Context,
  view: View,
  call: ModelCall,
  settings: Settings,
  given?: Reason,
  round = 0,
): Promise<boolean> {
  const { model } = call;
  const before = view.tokens;
  const known = roomFor(view, call, settings);
  const reason = given ?? (settings.auto && before > known * settings.threshold ? 'threshold' : undefined);
  const room = known < Infinity ? known : ASSUMED_WINDOW;
  const hasChanged = reason !== undefined && (await compact(ctx, view, { reason, model, room, round }, settings));
  if (view.needsManifest) {
    const manifest = manifestOf(view, model, view.request(ctx), hasChanged ? reason : 'prompt', before);
    ctx.emit(`${round}/manifest`, 'compaction.manifest', manifest);
    view.needsManifest = false;
  }
  return hasChanged;
}

function overflow(view: View, { model }: ModelCall, cause?: unknown): ActoviqError {
  const tokens = Math.round(view.tokens * view.calibration(model).scale);
  return new ActoviqError(
    'context_overflow',
    `A request to "${nameOf(model)}" is too long even after compaction (about ${tokens} tokens). ` +
      'Shorten the instructions, the tools, the latest message or what is pinned, or use a larger window.',
    { cause },
  );
}

/** Keeps an agent's requests inside the context window. The history stays whole: only what the model sees shrinks. */
export function compaction(options: CompactionOptions = {}): Compaction {
  const settings = settingsOf(options);
  const { auto, contextWindow = Infinity } = settings;
  const recall = recallTool();
  /** By a conversation's first item, so that a view lives no longer than its history. */
  const views = new WeakMap<Item, View>();

  async function wrapTurn(
    call: ModelCall,
    first: Item,
    next: (call: ModelCall) => Promise<ModelResponse>,
    ctx: HookContext,
  ) {
    const { model, request } = call;
    let view = views.get(first);
    if (!view?.advance(ctx, request)) views.set(first, (view = await View.open(ctx, request, recall.spec)));
    await fit(ctx, view, call, settings, ctx.receive('demand', 'compact').length > 0 ? 'demand' : undefined);
    // The provider is the judge of its own window, where an estimate could be wrong. The host's cap has no other.
    if (auto && view.tokens > roomIn(contextWindow, view, call)) throw overflow(view, call);

    for (let recoveries = 1; ; recoveries++) {
      try {
        const response = await next({ ...call, request: view.request(ctx) });
        view.observe(ctx, model, response.usage.inputTokens);
        return response;
      } catch (error) {
        if (!auto || !isActoviqError(error, 'context_overflow')) throw error;
        if (recoveries > MAX_RECOVERIES) throw overflow(view, call, error);
        view.calibrate(ctx, model, { overflowedAt: Math.round(view.tokens * view.calibration(model).scale) });
        if (!(await fit(ctx, view, call, settings, 'overflow', recoveries))) throw overflow(view, call, error);
      }
    }
  }

  const middleware = defineMiddleware({
    name: 'compaction',
    bindsChildren: true,
    // Inside routing and fallback, so that each model gets a request that fits it.
    priority: { wrapModelCall: -150 },
    tools: [recall.tool],
    wrapModelCall(call, next, ctx) {
      const [first] = call.request.items;
      return call.purpose === 'turn' && first ? wrapTurn(call, first, next, ctx) : next(call);
    },
    beforeToolCall({ tool: { name }, callId, approvals }, ctx) {
      if (approvals.length === 0) return undefined;
      const key = approvalKey({ name, callId });
      updateState(ctx, { approved: [...new Set(stateOf(ctx).approved).add(key)] });
      return leaveNote(ctx, 'note', { approved: [key] });
    },
  });

  const program: Compaction['program'] = (ref) =>
    defineProgram({
      id: 'compaction',
      async run(_input, ctx) {
        if (ctx.sessionId === undefined) {
          throw new ActoviqError('invalid_input', 'Compaction needs the sessionId of the session to compact.');
        }
        const call = { model: ctx.resolveModel(ref), request: { items: ctx.history }, purpose: 'turn' };
        const view = await View.open(ctx, call.request, recall.spec);
        const before = view.tokens;
        await fit(ctx, view, call, settings, 'demand');
        return manifestOf(view, call.model, view.request(ctx), 'demand', before);
      },
    });

  return Object.freeze({ ...middleware, program });
}
