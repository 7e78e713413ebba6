// The scripted model and tool that every adapter wraps.

export const DELTA = 'tok ';
export const MODEL = 'gpt-4o-mini';

export interface EchoInput {
  readonly i: number;
}

export const ECHO_SCHEMA = { type: 'object', properties: { i: { type: 'number' } }, required: ['i'] };

export interface Call {
  readonly id: string;
  readonly name: 'echo';
  readonly input: EchoInput;
  readonly json: string;
}

/** A tool call, or else an answer that is streamed as `deltas` times `DELTA`. */
export interface Reply {
  readonly call?: Call;
  readonly deltas: number;
  readonly text: string;
}

/** Each run is `turns` tool calls, then one answer. */
export interface Plan {
  readonly turns: number;
  readonly deltas: number;
  readonly latencyMs?: number;
  readonly resultBytes?: number;
}

/** The prompt names the run, and carries its plan to the mock server. */
export const promptFor = (run: string, { turns, deltas }: Plan): string => `run=${run} turns=${turns} deltas=${deltas}`;

export function replyAt(turn: number, { turns, deltas }: Plan): Reply {
  if (turn >= turns) return { deltas, text: DELTA.repeat(deltas) };
  return { call: { id: `call_${turn}`, name: 'echo', input: { i: turn }, json: `{"i":${turn}}` }, deltas: 0, text: '' };
}

/** Fails the sample unless the work was really done. */
export function check<T extends string | number | boolean | undefined>(what: string, actual: T, expected: T): void {
  if (actual === expected) return;
  throw new Error(`${what}: expected ${String(expected).slice(0, 60)}, got ${String(actual).slice(0, 60)}`);
}

export class Script {
  readonly plan: Plan;
  toolCalls = 0;
  onToolCall?: () => void;
  onAnswer?: () => void;
  readonly #turns = new Map<string, number>();

  constructor(plan: Plan) {
    this.plan = plan;
  }

  /** One model call. `historyLength` is how many messages the framework sent. */
  async reply(prompt: string, historyLength: number): Promise<Reply> {
    const turn = this.#turns.get(prompt) ?? 0;
    if (historyLength <= turn) throw new Error(`History was dropped: ${historyLength} messages at turn ${turn}.`);
    if (this.plan.latencyMs) await new Promise((resolve) => setTimeout(resolve, this.plan.latencyMs));
    const reply = replyAt(turn, this.plan);
    if (reply.call) {
      this.#turns.set(prompt, turn + 1);
    } else {
      this.#turns.delete(prompt);
      this.onAnswer?.();
    }
    return reply;
  }

  echo({ i }: EchoInput): string {
    check('The tool argument', typeof i, 'number');
    this.toolCalls++;
    this.onToolCall?.();
    const result = `result-${i};`;
    return result.padEnd(this.plan.resultBytes ?? 0, result);
  }
}
