import type { Agent, Guardrail } from '../contracts/agent.ts';
import type { Item, ResultItem } from '../contracts/item.ts';
import type { ModelResponse } from '../contracts/model.ts';
import type { ProgramContext, ProgramStage } from '../contracts/program.ts';
import type { Schema } from '../contracts/schema.ts';
import { ActoviqError, type ErrorCode } from '../errors.ts';
import type { Offer } from './request.ts';
import { isPreview } from './spill.ts';

export type AnyAgent = Agent<unknown, unknown>;

/** The loop's memory. It is rebuilt on each replay, from the outcomes of the loop's steps. */
export class Conversation {
  readonly root: AnyAgent;
  /** The one that is speaking, which a handoff changes. */
  agent: AnyAgent;
  ctx: ProgramContext;
  /** What the model sees. */
  items: Item[];
  turn = 0;
  /** The turn on which `agent` first spoke. */
  firstTurn = 1;
  /** The journal holds a later turn, so this one only replays, and needs no request and no tools. */
  isPast = true;
  /** How many turns in a row have been spent on mending output. */
  repairs = 0;
  /** The last answer did not fit the output schema. */
  wasInvalid = false;
  /** The start of an answer that was cut off. */
  carriedText = '';
  /** Some result is only a preview, so the model needs the tool that reads the rest. */
  hasPreviews: boolean;
  offer: Offer | undefined;
  /** The latest response has not joined the run's conversation, because output guardrails must see it first. */
  isHolding = false;

  constructor(agent: AnyAgent, input: readonly Item[], ctx: ProgramContext) {
    this.root = this.agent = agent;
    this.ctx = ctx;
    this.items = ctx.history.concat(input);
    this.hasPreviews = this.items.some(isPreview);
  }

  /** An agent with no schema of its own answers in the first agent's, which is what the caller expects. */
  get outputSchema(): Schema | undefined {
    return this.agent.output ?? this.root.output;
  }

  /** A handoff is no way around the first agent's guardrails, as long as the output is of the type they check. */
  get outputGuardrails(): readonly Guardrail<unknown>[] {
    const { agent, root, ctx } = this;
    const own = agent.outputGuardrails;
    const first = agent !== root && this.outputSchema === root.output ? root.outputGuardrails : undefined;
    return own || first
      ? [...new Set([...(own ?? []), ...(first ?? []), ...ctx.outputGuardrails])]
      : ctx.outputGuardrails;
  }

  key(step: string): string {
    return `${this.turn}/${step}`;
  }

  addResponse({ items, append }: ModelResponse & { readonly append?: boolean }): void {
    for (const item of items) this.items.push(item);
    this.isHolding = append !== true;
  }

  addResults(results: readonly ResultItem[]): void {
    for (const result of results) this.items.push(result);
    this.resetRepairs();
  }

  resetRepairs(): void {
    this.repairs = 0;
    this.wasInvalid = false;
    this.carriedText = '';
  }

  /** Adds items of the loop's own. */
  async add(step: string, items: readonly Item[]): Promise<void> {
    for (const item of await this.ctx.append(this.key(step), items)) this.items.push(item);
  }

  /** Puts other results in place of some of this turn's, for the model and the session alike. */
  async replaceResults(
    step: string,
    results: readonly ResultItem[],
    others: readonly ResultItem[],
  ): Promise<ResultItem[]> {
    const recorded = (await this.ctx.append(this.key(step), others)) as readonly ResultItem[];
    const byCall = new Map(recorded.map((result) => [result.callId, result]));
    return results.map((result) => byCall.get(result.callId) ?? result);
  }

  /** Answers a response that was cut off or invalid. If that was held back, so is this: only the model sees them. */
  async sendBack(items: readonly Item[]): Promise<void> {
    if (this.isHolding) this.items.push(...items);
    else await this.add('sent-back', items);
  }

  /** Lets this into the run's conversation in place of the response that was held, and streams `text`. */
  release(items: readonly Item[], text?: string): Promise<unknown> {
    return this.ctx.append(this.key('released'), items, text);
  }

  /** Counts a turn spent on mending output, or gives up with this error. */
  spendRepair(code: ErrorCode, problem: string): void {
    const { maxRepairs } = this.ctx.limits;
    if (++this.repairs <= maxRepairs) return;
    throw new ActoviqError(code, `"${this.agent.id}" used up limits.maxRepairs (${maxRepairs}). ${problem}`);
  }

  /** Hooks that were added since a turn was recorded do not run on its replay. */
  hasStage(stage: ProgramStage): boolean {
    return (!this.isPast && this.ctx.hasHooks(stage)) || this.ctx.isSettled(this.key(stage));
  }

  /** Runs host code as a step of this turn, so that its result is remembered. */
  inStep<T>(name: string, body: (ctx: ProgramContext) => Promise<T>): Promise<T> {
    return this.ctx.operation(this.key(name), ({ ctx }) => body(ctx), { effect: 'composite', name });
  }
}
