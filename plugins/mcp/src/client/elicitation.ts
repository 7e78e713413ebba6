// A side effect cannot wait for a person. So a call that may ask is a composite: each stretch of the server's work is a
// step with the tool's own effect, and the questions are waits between them.
import {
  ActoviqError,
  defineTool,
  type JsonObject,
  type OperationContext,
  type ProgramContext,
  type Tool,
  type ToolContext,
} from '@actoviq/core';
import { describeIssues, digest } from '@actoviq/core/util';
import { callParams, InputRequired, Question, type Reply, type Send, type Waiter } from './call.ts';
import type { Connection } from './connection.ts';
import { outputOf } from './content.ts';
import type { HeldCalls, Leg } from './held-calls.ts';
import { objectSchema } from './schema.ts';

const MAX_ROUNDS = 32;

/** The outcome of a step that ended in questions. With a `heldId`, the call is still open. */
interface Pause {
  readonly type: 'mcp-pause';
  readonly questions: Readonly<Record<string, Question>>;
  readonly heldId?: string;
  readonly requestState?: string;
}

interface Round {
  readonly pause: Pause;
  readonly replies: Readonly<Record<string, Reply>>;
}

const isPause = (outcome: unknown): outcome is Pause => (outcome as Partial<Pause> | null)?.type === 'mcp-pause';

function withDefaults(schema: JsonObject, value: unknown): unknown {
  if (typeof value !== 'object' || Array.isArray(value)) return value;
  const fields = Object.entries(Object(schema.properties) as Record<string, { default?: unknown } | null>);
  const defaults = fields.flatMap(([name, field]) => (field?.default === undefined ? [] : [[name, field.default]]));
  return { ...(Object.fromEntries(defaults) as object), ...value };
}

/** An answer that does not fit the form is asked for again. */
async function ask(ctx: ProgramContext, name: string, server: string, question: Question): Promise<Reply> {
  const { message, requestedSchema: schema, url } = question;
  for (let count = 1, reason = message; ; count++) {
    const input = { server, message, schema, url };
    const decision = await ctx.wait(`${count}`, { decision: 'question', name, input, reason });
    if (decision.decision !== 'answer') return { action: 'decline' };
    if (!schema) return { action: 'accept' };
    const { value, issues } = await objectSchema(schema)['~standard'].validate(withDefaults(schema, decision.value));
    if (!issues) return { action: 'accept', content: value };
    reason = `The answer does not fit the form: ${describeIssues(issues)}`;
  }
}

/** A later attempt alone proves nothing: the one before may have been stopped before it began. */
async function wasRuledNotStarted({ attempt, runs, runId, operationId }: OperationContext): Promise<boolean> {
  if (attempt === 1) return false;
  const entries = await runs.journal(runId);
  return entries.some(({ type, data }) => type === 'effect.unknown' && data.operationId === operationId);
}

class Dialogue {
  readonly #tool: Tool;
  readonly #connection: Connection;
  readonly #held: HeldCalls;
  readonly #send: Send;
  readonly #context: ToolContext;
  readonly #rounds: Round[] = [];

  constructor(tool: Tool, send: Send, connection: Connection, held: HeldCalls, context: ToolContext) {
    this.#tool = tool;
    this.#send = send;
    this.#connection = connection;
    this.#held = held;
    this.#context = context;
  }

  async run(given: JsonObject): Promise<unknown> {
    const { ctx } = this.#context;
    const { name } = this.#tool;
    // Still a tool, so that policy, middleware and approvals judge it by its real effect.
    const opening: Tool = {
      ...this.#tool,
      execute: async (input, step) => {
        const outcome = await this.#read(await this.#start(input as JsonObject, step));
        // An approver may have edited the arguments, and later steps must send what was approved.
        return isPause(outcome) ? { ...outcome, input } : outcome;
      },
    };
    let outcome = await ctx.callTool('call', opening, given);
    if (!isPause(outcome)) return outcome;
    const { input } = outcome as Pause & { readonly input: JsonObject };

    for (let count = 1; isPause(outcome); count++) {
      if (count > MAX_ROUNDS) throw new ActoviqError('effect_unknown', `"${name}" asked over ${MAX_ROUNDS} times.`);
      const round: Round = { pause: outcome, replies: await this.#askAll(ctx.scope(`question-${count}`), outcome) };
      this.#rounds.push(round);
      outcome = await ctx.callTool(`answer-${count}`, this.#continuation(round, input), input);
    }
    return outcome;
  }

  #continuation(round: Round, begunWith: JsonObject): Tool {
    return {
      ...this.#tool,
      requiresApproval: false,
      execute: async (input, step) => {
        if (digest(input) === digest(begunWith)) return this.#read(await this.#carryOn(round, begunWith, step));
        throw new ActoviqError('operation_failed', 'The call has begun, so its arguments can no longer be edited.');
      },
    };
  }

  async #askAll(ctx: ProgramContext, { questions }: Pause): Promise<Round['replies']> {
    const replies = Object.entries(questions).map(
      async ([key, question], at) =>
        [key, await ask(ctx.scope(`${at}`), this.#tool.name, this.#connection.name, question)] as const,
    );
    return Object.fromEntries(await Promise.all(replies));
  }

  #waiter({ signal }: OperationContext): Waiter {
    return { signal, progress: this.#context.progress };
  }

  #start(input: JsonObject, step: OperationContext, extra?: object): Promise<Leg> {
    return this.#held.start(this.#send, { ...callParams(input, this.#context), ...extra }, this.#waiter(step));
  }

  #answer(heldId: string, { replies }: Round, step: OperationContext): Promise<Leg> | undefined {
    return this.#held.answer(heldId, replies.only ?? { action: 'cancel' }, this.#waiter(step));
  }

  async #carryOn(round: Round, input: JsonObject, step: OperationContext): Promise<Leg> {
    const { heldId, requestState } = round.pause;
    if (heldId === undefined) return this.#start(input, step, { inputResponses: round.replies, requestState });
    const answered = this.#answer(heldId, round, step);
    if (answered) return answered;
    if (this.#tool.effect === 'side-effect' && !(await wasRuledNotStarted(step))) {
      throw new ActoviqError('effect_unknown', 'The call was cut off while it waited, and may have done some work.');
    }
    return this.#startOver(input, step);
  }

  /** An answer is given again only to the very question that it was given to. */
  async #startOver(input: JsonObject, step: OperationContext): Promise<Leg> {
    let leg = await this.#start(input, step);
    for (const round of this.#rounds) {
      if (!('question' in leg) || digest(leg.question) !== digest(round.pause.questions.only)) continue;
      leg = (await this.#answer(leg.heldId, round, step)) ?? leg;
    }
    return leg;
  }

  async #read(leg: Leg): Promise<unknown> {
    if ('question' in leg) return { type: 'mcp-pause', questions: { only: leg.question }, heldId: leg.heldId };
    const { data } = InputRequired.safeParse(leg.result);
    if (!data) return outputOf(leg.result, this.#tool.effect, this.#context.artifacts, this.#connection.secrets);
    const questions = Object.entries(data.inputRequests ?? {}).map(([key, { method, params }]) => {
      if (method === 'elicitation/create') return [key, Question.parse(params)] as const;
      throw new ActoviqError(
        'mcp_failed',
        `The MCP server "${this.#connection.name}" needs ${method}, which is not supported.`,
      );
    });
    return { type: 'mcp-pause', questions: Object.fromEntries(questions), requestState: data.requestState };
  }
}

export function withElicitation(tool: Tool, send: Send, connection: Connection, held: HeldCalls): Tool {
  return defineTool({
    name: tool.name,
    description: tool.description,
    input: tool.input,
    effect: 'composite',
    execute: (input, context) => new Dialogue(tool, send, connection, held, context).run(input as JsonObject),
  });
}
