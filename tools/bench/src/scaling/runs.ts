import { type Agent, defineAgent, defineMiddleware, defineTool, type Middleware } from '@actoviq/core';
import { createRuntime, type Runtime } from '@actoviq/core/runtime';
import { echoInput } from '../actoviq/echo-input.ts';
import { scriptedAgent } from '../actoviq/scripted-agent.ts';
import { check, DELTA, type EchoInput, MODEL, promptFor, Script } from '../sample/script.ts';
import { heapGauge, type Outcome, type Trial } from './trial.ts';

const SHORT_RUNS = 1000;
/** Runs over HTTP are repeated until they have taken this many turns, at either size. */
const HTTP_TURNS = 1000;
const shortScript = (): Script => new Script({ turns: 10, deltas: 1 });

async function repeat(runtime: Runtime, agent: Agent, script: Script, count: number): Promise<Outcome> {
  for (let run = 0; run < count; run++) {
    check('The answer', await runtime.generate(agent, promptFor(String(run), script.plan)), DELTA);
  }
  check('Tool calls', script.toolCalls, count * script.plan.turns);
  return { units: script.toolCalls };
}

/** The run stops for an approval at its last tool call, and another runtime takes it up from the store. */
export const resume: Trial = async ({ size, store }) => {
  const script = new Script({ turns: size, deltas: 1 });
  const echo = defineTool({
    name: 'echo',
    description: 'Echo',
    input: echoInput,
    requiresApproval: ({ i }) => i === size - 1,
    execute: (input) => script.echo(input),
  });
  const agent = defineAgent({ ...scriptedAgent(script, echoInput), tools: [echo] });
  const { runId, interruptions } = await createRuntime({ store }).run(agent, 'Work');
  check('Interruptions', interruptions.length, 1);
  const decisions = interruptions.map(({ id }) => ({ id, decision: 'approve' as const }));
  return async () => {
    const { text } = await createRuntime({ store, agents: [agent] }).resume(runId, decisions).result;
    check('The answer', text, DELTA);
    check('Tool calls', script.toolCalls, size);
    return { units: size };
  };
};

export const http: Trial = async ({ size, baseURL }) => {
  const { openai } = await import('@actoviq/provider-openai/fetch');
  const script = new Script({ turns: size, deltas: 1 });
  const agent = scriptedAgent(script, echoInput, openai({ baseURL, apiKey: 'mock' }).model(MODEL));
  return () => repeat(createRuntime(), agent, script, HTTP_TURNS / size);
};

export const tools: Trial = async ({ size }) => {
  const script = shortScript();
  const base = scriptedAgent(script, echoInput);
  const execute = ({ i }: EchoInput): number => i;
  const others = Array.from({ length: size - 1 }, (_, at) =>
    defineTool({ name: `other_${at}`, description: `Tool number ${at}`, input: echoInput, execute }),
  );
  const agent = defineAgent({ ...base, tools: [...others, ...(base.tools ?? [])] });
  return () => repeat(createRuntime(), agent, script, SHORT_RUNS);
};

/** It has a hook at every stage of a turn, and changes nothing. */
const observer = (name: string, observe: () => void): Middleware =>
  defineMiddleware({
    name,
    wrapModelCall: (call, next) => next(call),
    wrapModelAttempt: (call, next) => next(call),
    afterModelResponse() {},
    beforeToolCall() {},
    wrapToolCall: (_call, next) => next(),
    afterToolCall: observe,
    afterTurn() {},
  });

export const middleware: Trial = async ({ size }) => {
  const script = shortScript();
  let observed = 0;
  const observe = (): void => {
    observed++;
  };
  const observers = Array.from({ length: size }, (_, at) => observer(`observer-${at}`, observe));
  return async () => {
    const runtime = createRuntime({ middleware: observers });
    const outcome = await repeat(runtime, scriptedAgent(script, echoInput), script, SHORT_RUNS);
    check('Tool calls observed', observed, outcome.units * size);
    return outcome;
  };
};

export const runs: Trial = async ({ size }) => {
  const script = new Script({ turns: 1, deltas: 1 });
  const runtime = createRuntime();
  const readHeap = heapGauge();
  return async () => {
    await repeat(runtime, scriptedAgent(script, echoInput), script, size);
    const heap = readHeap();
    // Using the runtime after the reading keeps it alive for the reading.
    await runtime.close();
    return { units: size, ...heap };
  };
};
