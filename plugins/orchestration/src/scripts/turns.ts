// A script advances in turns. Each is a journaled operation that hands it the time and some outcomes, and records what
// it sent. So a replay needs no realm until it meets a new turn, and can then rebuild one exactly.
import { ActoviqError, type Json, type OperationContext, type ProgramContext, type ScriptRealm } from '@actoviq/core';
import { Calls, describeCall } from './calls.ts';
import { type Message, parseMessage, resumePiece, type Setup, startPiece } from './guest.ts';
import type { Script, ScriptResult } from './options.ts';
import { describeFailure, withProgress } from './report.ts';

interface Turn {
  readonly now: number;
  /** The ids of the calls whose outcomes were handed over. */
  readonly given: readonly number[];
  readonly messages: readonly Message[];
}

const failed = (message: string): ActoviqError => new ActoviqError('script_failed', `The script failed: ${message}`);

/** An engine throws this into the script, where it looks like any other error. */
const OVERFLOW = /^\w+Error: (stack overflow|Maximum call stack size exceeded)( \(line \d+\))?$/;

function uncaught(text: string): ActoviqError {
  const overflow = OVERFLOW.exec(text);
  if (!overflow) return failed(text);
  const message = `The script was stopped at its stack limit${overflow[2] ?? ''}. Recurse less deeply.`;
  return new ActoviqError('script_limit', message);
}

/** Fixes the script's input, its chance and the names that it sees. A capability added later stays hidden from it. */
async function setUp<TContext>(
  ctx: ProgramContext<TContext>,
  script: Script<TContext>,
  input: unknown,
): Promise<Setup> {
  const draw = () => ({
    input,
    seed: Math.floor(Math.random() * 2 ** 32),
    tools: [...script.tools.keys()],
    agents: [...script.agents.keys()],
  });
  const fixed = await ctx.operation('setup', draw, { effect: 'read' });
  // If one of them has gone, this step's name changes, and the kernel stops the replay without ending the run.
  const kept = (['tools', 'agents'] as const).flatMap((kind) => fixed[kind].filter((name) => script[kind].has(name)));
  await ctx.operation('capabilities', () => {}, { effect: 'read', name: `uses ${kept.join(', ')}` });
  return { ...fixed, source: script.source };
}

class Session<TContext> {
  readonly #ctx: ProgramContext<TContext>;
  readonly #script: Script<TContext>;
  readonly #setup: Setup;
  readonly #calls: Calls<TContext>;
  readonly #pieces: string[] = [];
  readonly #logs: string[] = [];
  readonly #ignored = new Set<number>();
  #realm: ScriptRealm | undefined;
  #returned: { readonly value?: Json } | undefined;

  constructor(ctx: ProgramContext<TContext>, script: Script<TContext>, setup: Setup) {
    this.#ctx = ctx;
    this.#script = script;
    this.#setup = setup;
    this.#calls = new Calls(ctx, script);
  }

  async run(): Promise<ScriptResult> {
    const calls = this.#calls;
    const close = (): void => this.#realm?.close();
    // Once a run is cancelled its steps never settle, so `finally` is not enough.
    this.#ctx.signal.addEventListener('abort', close);
    try {
      await this.#advance().finally(close);
    } catch (error) {
      // Abandoning a write would leave its effect unknown.
      for (const { writes, outcome } of calls.openWork) if (writes) await outcome;
      throw withProgress(error as ActoviqError, calls.all, this.#logs);
    }
    const failures = calls.all.filter(({ error }) => error).map(describeFailure);
    return { result: this.#returned?.value, logs: this.#logs, failures };
  }

  async #advance(): Promise<void> {
    const calls = this.#calls;
    await this.#takeTurn();
    while (!this.#returned || calls.openWork.length > 0) {
      if (!calls.hasOpen) throw failed('It awaits a promise that nothing can settle.');
      await calls.untilSettled();
      await this.#takeTurn();
    }
    const ignored = calls.all.find(({ message }) => this.#ignored.has(message.id));
    if (ignored) throw failed(`It never awaited ${describeCall(ignored)}, which failed: ${ignored.error?.message}`);
  }

  async #takeTurn(): Promise<void> {
    const ctx = this.#ctx;
    const number = this.#pieces.length;
    // The sandbox bounds a turn. The usual timeout would also count its wait for a free worker.
    const options = { effect: 'read', timeoutMs: ctx.limits.runTimeoutMs } as const;
    const turn = await ctx.operation(`turn-${number}`, (context) => this.#compute(context), options);
    this.#pieces[number] ??= await this.#pieceOf(turn);
    this.#calls.close(turn.given);
    for (const message of turn.messages) this.#handle(message);
  }

  async #compute(context: OperationContext<TContext>): Promise<Turn> {
    const engine = await context.service(this.#script.host);
    const news = { now: context.clock.now(), given: this.#calls.settledIds };
    this.#pieces.push(await this.#pieceOf(news));
    context.signal.throwIfAborted();
    const sent = await (this.#realm ??= engine.createRealm()).run(this.#pieces);
    return { ...news, messages: sent.map(parseMessage) };
  }

  async #pieceOf({ now, given }: Omit<Turn, 'messages'>): Promise<string> {
    if (this.#pieces.length === 0) return startPiece(this.#setup, now);
    return resumePiece(await this.#calls.outcomesOf(given), now);
  }

  #handle(message: Message): void {
    switch (message.type) {
      case 'call':
        return this.#calls.start(message);
      case 'log':
        return void this.#logs.push(message.text);
      case 'ignored':
        return void this.#ignored.add(message.id);
      case 'heeded':
        return void this.#ignored.delete(message.id);
      case 'return':
        return void (this.#returned = message);
      case 'throw':
        throw uncaught(message.text);
    }
  }
}

/** `ctx` must be a composite's, whose end cancels the sleeps that the script leaves behind. */
export async function playScript<TContext>(
  ctx: ProgramContext<TContext>,
  script: Script<TContext>,
  input: unknown,
): Promise<ScriptResult> {
  return new Session(ctx, script, await setUp(ctx, script, input)).run();
}
