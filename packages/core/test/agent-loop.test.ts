import { defineAgent, defineProgram, defineTool, jsonSchema, textOf, toolContent } from '@actoviq/core';
import { scriptedModel } from '@actoviq/testing';
import { describe, expect, expectTypeOf, it, vi } from 'vitest';
import * as z from 'zod';
import {
  agentWith,
  callsThenDone,
  collect,
  delay,
  expectPaired,
  rejectionOf,
  resultsOf,
  statusesOf,
  testRuntime,
  tool,
} from './support.ts';

describe('the agent loop', () => {
  it('runs tools and answers, with usage equal to the sum of its calls', async () => {
    const usage = { inputTokens: 7, outputTokens: 3, cachedInputTokens: 2 };
    const { agent } = agentWith([{ calls: [{ name: 'add', input: { a: 1, b: 2 } }], usage }, 'It is 3.'], {
      tools: [tool('add', ({ a, b }) => a + b)],
    });
    const result = await testRuntime().run(agent, '1 + 2?');
    expect(result).toMatchObject({ status: 'completed', output: 'It is 3.', text: 'It is 3.' });
    expect(result.items.map(({ type }) => type)).toEqual(['message', 'tool-call', 'tool-result', 'message']);
    expect(resultsOf(result.items)[0].output).toBe(3);
    expect(result.usage).toMatchObject({ inputTokens: 17, outputTokens: 8, cachedInputTokens: 2, totalTokens: 25 });
    expect(result.usage.calls.map(({ key }) => key)).toEqual(['1/model', '2/model']);
  });

  it('types the context and the output, and stores no context', async () => {
    interface Session {
      secret: string;
    }
    const whoami = defineTool<object, number, Session>({
      name: 'whoami',
      description: '',
      input: z.object({}),
      effect: 'read',
      execute: (_input, { context }) => context.secret.length,
    });
    const model = scriptedModel([{ calls: [{ name: 'whoami' }] }, '{"n":7}']);
    const agent = defineAgent({
      id: 'typed',
      model,
      instructions: ({ secret }: Session) => `Length ${secret.length}`,
      tools: [whoami, tool('other', () => 1)],
      output: z.object({ n: z.number() }),
    });
    const runtime = testRuntime();
    const output = await runtime.generate(agent, 'hi', { runId: 'r', context: { secret: 'hunter2' } });
    expectTypeOf(output).toEqualTypeOf<{ n: number }>();
    expect(output).toEqual({ n: 7 });
    expect(model.requests[0].instructions).toBe('Length 7');
    expect(JSON.stringify(await runtime.runs.journal('r'))).not.toContain('hunter2');
  });

  it('stops at maxTurns with what it has done', async () => {
    const { agent } = agentWith(() => ({ calls: [{ name: 'again' }] }), {
      tools: [tool('again', () => 1)],
      limits: { maxTurns: 3 },
    });
    const error = await rejectionOf(testRuntime().run(agent, 'go', { runId: 'r' }));
    expect(error).toMatchObject({ code: 'max_turns', runId: 'r', usage: { totalTokens: 45 } });
    expect(statusesOf(error.items)).toEqual(['ok', 'ok', 'ok']);
  });

  it('forces a tool on the first turn only', async () => {
    const { agent, model } = agentWith(callsThenDone('look'), {
      tools: [tool('look', () => 1)],
      settings: { toolPolicy: 'required' },
    });
    await testRuntime().run(agent, 'go');
    expect(model.requests.map(({ settings }) => settings?.toolPolicy)).toEqual(['required', undefined]);
  });

  it('sends a paused response back, and reports a refusal', async () => {
    const { agent } = agentWith([
      { text: 'Searching', finishReason: 'pause' },
      { items: [{ type: 'refusal', text: 'No.' }] },
    ]);
    expect(await rejectionOf(testRuntime().run(agent, 'go'))).toMatchObject({
      code: 'model_refused',
      message: expect.stringContaining('No.'),
    });
  });

  it('takes parts with bytes, and shows the model what a tool returns as content', async () => {
    const image = { type: 'image', mediaType: 'image/png', data: new Uint8Array([1, 2, 3]) } as const;
    const { agent, model } = agentWith(callsThenDone('shoot'), { tools: [tool('shoot', () => toolContent([image]))] });
    await testRuntime().run(agent, [{ type: 'text', text: 'Look' }, image]);
    const [message, , result] = model.requests[1].items;
    expect(message).toMatchObject({ role: 'user', content: [{ text: 'Look' }, { data: 'AQID' }] });
    expect(result).toMatchObject({ content: [{ type: 'image', data: 'AQID' }] });
  });

  it('lists a toolset on each turn, and answers to aliases and registered names', async () => {
    const late = tool('late', () => 'late', { aliases: ['old'] });
    const list = vi.fn(() => [late]);
    const { agent, model } = agentWith(callsThenDone('old', 'named'), { tools: [{ name: 'set', list }, 'named'] });
    const result = await testRuntime({ registry: { tools: [tool('named', () => 'named')] } }).run(agent, 'go');
    expect(resultsOf(result.items).map(({ output }) => output)).toEqual(['late', 'named']);
    expect(model.requests[0].tools?.map(({ name }) => name)).toEqual(['late', 'named']);
    expect(list).toHaveBeenCalledTimes(2);
  });
});

describe('tool calls', () => {
  function overlapProbe() {
    const log: string[] = [];
    const execute = async ({ id, ms }) => {
      log.push(`+${id}`);
      await delay(ms);
      log.push(`-${id}`);
      return id;
    };
    return { log, execute };
  }
  const calls = (...inputs) => callsThenDone(...inputs.map((input) => ({ name: 'work', input })));

  it('runs reads together, and shows results in call order', async () => {
    const { log, execute } = overlapProbe();
    const { agent, model } = agentWith(calls({ id: 'a', ms: 30 }, { id: 'b', ms: 1 }), {
      tools: [tool('work', execute, { effect: 'read' })],
    });
    const result = await testRuntime().run(agent, 'go');
    expect(log).toEqual(['+a', '+b', '-b', '-a']);
    expect(resultsOf(model.requests[1].items).map(({ output }) => output)).toEqual(['a', 'b']);
    expectPaired(result.items);
  });

  it('runs writes in call order, unless their keys differ', async () => {
    const { log, execute } = overlapProbe();
    const work = tool('work', execute, { concurrencyKey: ({ file }) => file });
    const script = calls(
      { id: 'a', file: 'x', ms: 40 },
      { id: 'b', file: 'y', ms: 1 },
      { id: 'c', file: 'x', ms: 1 },
      { id: 'd', ms: 1 },
    );
    await testRuntime().run(agentWith(script, { tools: [work] }).agent, 'go');
    expect(log).toEqual(['+a', '+b', '-b', '-a', '+c', '-c', '+d', '-d']);
  });

  it('keeps to maxParallelTools', async () => {
    const { log, execute } = overlapProbe();
    const { agent } = agentWith(calls({ id: 'a' }, { id: 'b' }), {
      tools: [tool('work', execute, { effect: 'read' })],
    });
    await testRuntime().run(agent, 'go', { limits: { maxParallelTools: 1 } });
    expect(log).toEqual(['+a', '-a', '+b', '-b']);
  });

  it('tells the model of invalid arguments without running the tool', async () => {
    const execute = vi.fn();
    const strict = tool('strict', execute, { input: z.object({ n: z.number() }) });
    const slow = tool('slow', execute, {
      input: jsonSchema({ type: 'object' }, async () => ({ issues: [{ message: 'never' }] })),
    });
    const script = callsThenDone({ name: 'strict', input: '{oops' }, { name: 'strict', input: { n: 'x' } }, 'slow');
    const { items } = await testRuntime().run(agentWith(script, { tools: [strict, slow] }).agent, 'go');
    expect(resultsOf(items).map(({ output }) => output)).toEqual(
      [/not JSON/, /n: .*number/, /never/].map((text) => expect.stringMatching(text)),
    );
    expect(statusesOf(items)).toEqual(['error', 'error', 'error']);
    expect(execute).not.toHaveBeenCalled();
  });

  it('shows a thrown error through the formatter, and masks credentials by default', async () => {
    const fail = tool('fail', () => Promise.reject(new Error('Bad key sk-abcdefghijklmnop1234')));
    const { agent } = agentWith(callsThenDone('fail'), { tools: [fail] });
    const plain = await testRuntime().run(agent, 'go');
    expect(resultsOf(plain.items)[0]).toMatchObject({ status: 'error', output: 'Bad key [redacted]' });
    const formatted = await testRuntime({ formatToolError: (_error, { name }) => `${name} broke` }).run(agent, 'go');
    expect(resultsOf(formatted.items)[0].output).toBe('fail broke');
  });

  it('says that a write took effect when its output cannot be stored or is invalid', async () => {
    const tools = [tool('dated', () => ({ at: new Date() })), tool('typed', () => 1, { output: z.string() })];
    const { items } = await testRuntime().run(agentWith(callsThenDone('dated', 'typed'), { tools }).agent, 'go');
    const [dated, typed] = resultsOf(items).map(({ output }) => output);
    expect(dated).toMatch(/took effect.*a Date at at/);
    expect(typed).toMatch(/took effect.*invalid/);
  });

  it('hides and denies what policy does not allow', async () => {
    const execute = vi.fn();
    const { agent, model } = agentWith(callsThenDone('edit'), {
      tools: [tool('edit', execute), tool('view', execute)],
    });
    const { items } = await testRuntime().run(agent, 'go', { policy: { allowedTools: ['view'] } });
    expect(model.requests[0].tools?.map(({ name }) => name)).toEqual(['view']);
    expect(statusesOf(items)).toEqual(['denied']);
    expect(execute).not.toHaveBeenCalled();
    const error = await rejectionOf(testRuntime().run(agent, 'go', { policy: { allowedModels: ['other/model'] } }));
    expect(error.code).toBe('policy_denied');
  });

  it('streams progress', async () => {
    const work = tool('work', (_input, { progress }) => ['a', 'bc', 'd'].forEach(progress));
    const events = await collect(testRuntime().stream(agentWith(callsThenDone('work'), { tools: [work] }).agent, 'go'));
    expect(events.filter(({ type }) => type === 'tool.progress')).toMatchObject(
      [0, 1, 3].map((offset) => ({ data: { offset } })),
    );
  });

  it('F10 runs a call with blank arguments once, as an empty object', async () => {
    const execute = vi.fn(() => 'ok');
    const { agent, model } = agentWith(callsThenDone({ name: 'ping', input: '' }), { tools: [tool('ping', execute)] });
    await testRuntime().run(agent, 'go');
    expect(execute).toHaveBeenCalledExactlyOnceWith({}, expect.anything());
    expect(model.requests[1].items[1]).toMatchObject({ arguments: '{}' });
  });

  it('F11 runs calls that come with a plain stop and with missing or equal ids', async () => {
    const calls = ['', '', 'same', 'same'].map((callId) => ({ name: 'ping', callId }));
    const { agent } = agentWith([{ calls, finishReason: 'stop' }, 'Done.'], { tools: [tool('ping', () => 1)] });
    const { items } = await testRuntime().run(agent, 'go');
    expect(new Set(resultsOf(items).map(({ callId }) => callId || undefined)).size).toBe(4);
    expectPaired(items);
  });

  it('F20 lists the real tools when the model calls one that does not exist', async () => {
    const real = { calls: [{ name: 'real' }] };
    const { agent } = agentWith([...Array(20).fill(real), { calls: [{ name: 'ghost' }] }, 'Done.'], {
      tools: [tool('real', () => 1)],
    });
    const { items, output } = await testRuntime().run(agent, 'go');
    expect(resultsOf(items).at(-1)).toMatchObject({
      status: 'error',
      output: 'There is no tool "ghost". The tools are: real.',
    });
    expect(output).toBe('Done.');
  });
});

describe('large results', () => {
  const textOfResult = (result) => result.content[0].text as string;

  it('F29 leaves a well-formed preview that the model can page through to the end', async () => {
    const whole = `x${'😀'.repeat(300)}`;
    const pages: string[] = [];
    const { agent, model } = agentWith(
      ({ items }) => {
        const results = resultsOf(items);
        if (results.length === 0) return { calls: [{ name: 'dump' }] };
        const text = results.length === 1 ? textOfResult(results[0]) : results.at(-1).output;
        pages.push(text.split('\n')[0]);
        const offset = /offset (\d+)/.exec(text)?.[1];
        const input = { artifactId: results[0].content[1].artifactId, offset: Number(offset) };
        return offset ? { calls: [{ name: 'read_artifact', input }] } : 'Done.';
      },
      { tools: [tool('dump', () => whole)], limits: { maxToolResultChars: 202 } },
    );
    const runtime = testRuntime();
    await runtime.run(agent, 'go', { sessionId: 's' });
    expect(pages.join('')).toBe(whole);
    expect(pages.every((page) => page.isWellFormed())).toBe(true);
    expect(model.requests[0].tools).toHaveLength(1);
    expect(JSON.stringify(await runtime.sessions.read('s'))).not.toContain(whole);
  });

  it('cuts the largest results first when a turn is over its budget', async () => {
    const sized = tool('sized', ({ n }) => 'x'.repeat(n), { effect: 'read' });
    const script = callsThenDone(...[5000, 9000, 10].map((n) => ({ name: 'sized', input: { n } })));
    const { agent, model } = agentWith(script, { tools: [sized], limits: { maxTurnResultChars: 10_000 } });
    await testRuntime().run(agent, 'go');
    expect(resultsOf(model.requests[1].items).map(({ content }) => !!content)).toEqual([false, true, false]);
  });
});

describe('cut output', () => {
  it.each(['length', 'stop'] as const)(
    'F13 runs nothing from unfinished JSON (%s), and bounds the repeats',
    async (finishReason) => {
      const execute = vi.fn();
      const calls = [
        { name: 'write', input: { whole: true } },
        { name: 'write', input: '{"text":"hal' },
      ];
      const { agent, model } = agentWith(() => ({ calls, finishReason }), { tools: [tool('write', execute)] });
      const error = await rejectionOf(testRuntime().run(agent, 'go'));
      expect(error.code).toBe('output_limit');
      expect(execute).not.toHaveBeenCalled();
      expect(model.requests).toHaveLength(3);
      expect(resultsOf(model.requests[1].items)[1].output).toMatch(/cut off/);
      expectPaired(error.items);
    },
  );

  it('continues prose, and joins the parts', async () => {
    const { agent } = agentWith([{ text: 'Once upon', finishReason: 'length' }, ' a time.']);
    const handle = testRuntime().stream(agent, 'go');
    expect((await collect(handle.textStream)).join('')).toBe('Once upon a time.');
    expect((await handle.result).output).toBe('Once upon a time.');
  });
});

describe('structured output', () => {
  const output = z.object({ city: z.string(), tags: z.array(z.string()) });
  const valid = '{"city":"Oslo","tags":["cold","fjord"]}';

  it('repairs invalid output a bounded number of times', async () => {
    const { agent, model } = agentWith(['Oslo', '{"city":1}', `\`\`\`json\n${valid}\n\`\`\``], { output });
    expect(await testRuntime().generate(agent, 'go')).toEqual(JSON.parse(valid));
    expect(textOf(model.requests[2].items.slice(-1))).toMatch(/city: .*string/);
    const stubborn = agentWith(() => 'no', { output });
    expect((await rejectionOf(testRuntime().run(stubborn.agent, 'go'))).code).toBe('invalid_output');
    expect(stubborn.model.requests).toHaveLength(3);
  });

  it('streams partial objects', async () => {
    const { agent } = agentWith([{ text: valid.match(/.{1,5}/g) }], { output });
    const partials = await collect(testRuntime().stream(agent, 'go').partialOutput);
    expect(partials).toContainEqual({ city: 'O' });
    expect(partials).toContainEqual({ city: 'Oslo', tags: ['c'] });
    expect(partials.at(-1)).toEqual(JSON.parse(valid));
  });

  it('F19 runs tools, then asks without them, on a model that cannot take both', async () => {
    const capabilities = { toolsWithOutput: false };
    const script = [{ calls: [{ name: 'look' }] }, 'It is Oslo.', valid];
    const { agent, model } = agentWith(script, { output, tools: [tool('look', () => 'Oslo')] }, { capabilities });
    expect(await testRuntime().generate(agent, 'go')).toEqual(JSON.parse(valid));
    expect(model.requests.map(({ tools, output }) => [!!tools, !!output])).toEqual([
      [true, false],
      [true, false],
      [false, true],
    ]);
  });

  it('puts a schema that is not an object in the instructions', async () => {
    const { agent, model } = agentWith(['[1,2]'], { output: z.array(z.number()) });
    expect(await testRuntime().generate(agent, 'go')).toEqual([1, 2]);
    expect(model.requests[0]).toMatchObject({ output: undefined, instructions: expect.stringContaining('"array"') });
  });
});

describe('steering', () => {
  it('reaches the model before its next turn', async () => {
    const runtime = testRuntime();
    const { agent, model } = agentWith([{ calls: [{ name: 'work' }] }, 'Done.'], {
      tools: [tool('work', () => handle.steer('Hurry').then(() => delay(5)))],
    });
    const handle = runtime.stream(agent, 'go');
    await handle.result;
    expect(model.requests[1].items.slice(-2)).toMatchObject([
      { type: 'tool-result' },
      { content: [{ text: 'Hurry' }] },
    ]);
    expect((await rejectionOf(handle.steer('Too late'))).code).toBe('run_finished');
  });

  it('is heard even if it comes as the run is finishing', async () => {
    let steered = false;
    const afterRun = async () => {
      if (!steered) await handle.steer('One more thing');
      steered = true;
    };
    const { agent } = agentWith(['First.', 'Second.'], { middleware: [{ name: 'late', afterRun }] });
    const handle = testRuntime().stream(agent, 'go');
    expect((await handle.result).items.map((item) => textOf([item]))).toEqual([
      'go',
      'First.',
      'One more thing',
      'Second.',
    ]);
  });
});

describe('bad input', () => {
  const { agent } = agentWith(() => 'ok');

  it.each([
    [
      'a duplicate tool',
      () => defineAgent({ ...agent, tools: [tool('a', () => 1), tool('a', () => 2)] }),
      /two tools named "a"/,
    ],
    ['a bad tool name', () => tool('a b', () => 1), /must start with a letter/],
    ['a plain schema', () => tool('a', () => 1, { input: { type: 'object' } }), /Standard Schema/],
    ['a misspelt effect', () => tool('a', () => 1, { effect: 'write' }), /must be read/],
    ['no model', () => defineAgent({ id: 'a' } as never), /needs a model/],
    ['no run function', () => defineProgram({ id: 'a' } as never), /run function/],
  ])('refuses to define %s', (_name, define, message) => {
    expect(define).toThrow(message);
  });

  it.each([
    ['unknown_model', /"gpt".*provider\/id/, defineAgent({ id: 'a', model: 'gpt' }), 'hi', {}],
    ['invalid_definition', /no tool "gone"/, defineAgent({ ...agent, tools: ['gone'] }), 'hi', {}],
    ['invalid_definition', /no JSON Schema form/, defineAgent({ ...agent, output: z.date() }), 'hi', {}],
    ['invalid_input', /defineAgent/, undefined, 'hi', {}],
    ['invalid_input', /must be text/, agent, 42, {}],
    ['invalid_input', /unknown type "undefined"/, agent, [{ role: 'user', content: 'hi' }], {}],
    ['invalid_input', /no limit "maxTurn"/, agent, 'hi', { limits: { maxTurn: 1 } }],
    ['invalid_input', /limits.maxTurns must be/, agent, 'hi', { limits: { maxTurns: 0 } }],
    ['invalid_input', /policy.allowedTools must be a list/, agent, 'hi', { policy: { allowedTools: 'a' } }],
    ['invalid_input', /no run option "sessionID"/, agent, 'hi', { sessionID: 's' }],
    ['invalid_input', /sessionId must be/, agent, 'hi', { sessionId: '' }],
    ['invalid_value', /a Map at tags/, agent, 'hi', { metadata: { tags: new Map() } }],
  ])('rejects with %s (%s), and stores nothing', async (code, message, target, input, options) => {
    const runtime = testRuntime();
    const handle = runtime.stream(target as never, input as never, options as never);
    const error = await rejectionOf(handle.result);
    expect([error.code, error.message]).toEqual([code, expect.stringMatching(message)]);
    expect(await rejectionOf(collect(handle))).toBe(error);
    expect(await runtime.runs.list()).toEqual([]);
  });
});
