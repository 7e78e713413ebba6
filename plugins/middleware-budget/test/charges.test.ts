import { ActoviqError, defineAgent, defineProgram, embed, textMessage } from '@actoviq/core';
import { memoryStore } from '@actoviq/core/runtime';
import { budget } from '@actoviq/middleware-budget';
import { scriptedModel, virtualClock } from '@actoviq/testing';
import { describe, expect, it } from 'vitest';
import { delay, fanOut, tool, usage } from './greedy.ts';
import { statusOf, testRuntime } from './support.ts';

/** What is reserved for the input `go`. */
const INPUT = 34;
const ROOMY = { tenant: { tokens: 1_000_000 }, maxOutputTokens: 1000 };

function setUp(options, script, { model: modelOptions = {}, agent: rest = {}, runtime: runtimeOptions = {} } = {}) {
  const limits = budget(options);
  const model = scriptedModel(script, modelOptions);
  const runtime = testRuntime(limits, runtimeOptions);
  const agent = defineAgent({ id: 'a', model, ...rest });
  const spent = async () => (await statusOf(limits, runtime))[0].spent;
  return { limits, model, runtime, agent, spent, run: (input = 'go', more = {}) => runtime.run(agent, input, more) };
}

const ceilingsOf = (model) => model.requests.map(({ settings }) => settings?.maxOutputTokens);

describe('the ceiling', () => {
  it.each([
    ['the default', {}, {}, 16_384],
    ["the agent's", { settings: { maxOutputTokens: 30_000 } }, {}, 30_000],
    ["the model's", {}, { capabilities: { maxOutputTokens: 4096 } }, 4096],
  ])('is %s', async (_name, agent, model, ceiling) => {
    const test = setUp({ tokens: 100_000 }, ['ok'], { agent, model });
    await test.run();
    expect(ceilingsOf(test.model)).toEqual([ceiling]);
  });

  it('shrinks to what is left, and no further than minOutputTokens', async () => {
    const { run, model } = setUp({ tenant: { tokens: 1000 } }, () => ({ text: 'ok', usage: usage(20, 380) }));
    await run();
    await run();
    await expect(run()).rejects.toMatchObject({
      code: 'budget_exceeded',
      message: expect.stringContaining('The tenant budget has used 800 of its 1000 tokens'),
    });
    expect(ceilingsOf(model)).toEqual([1000 - INPUT, 600 - INPUT]);
  });
});

describe('the input bound', () => {
  const reservedFor = async (input, options = {}, agent = {}) => {
    const { run, model } = setUp({ tokens: 500_000, maxOutputTokens: 1e6, ...options }, ['ok'], { agent });
    await run(input);
    return 500_000 - ceilingsOf(model)[0];
  };

  it('counts the bytes of text, instructions and tools, and an allowance for media', async () => {
    expect(await reservedFor('语😀'.repeat(100))).toBe(32 + 700);
    expect(await reservedFor('go', {}, { instructions: 'x'.repeat(100) })).toBe(INPUT + 100);
    const described = tool('t', () => 1, { description: 'x'.repeat(5000) });
    expect(await reservedFor('go', {}, { tools: [described] })).toBeGreaterThan(5512);
    const image = [{ type: 'image', mediaType: 'image/png', url: 'data:,' }];
    expect([await reservedFor(image), await reservedFor(image, { mediaTokens: { image: 7 } })]).toEqual([8032, 39]);
  });

  it("starts from the provider's last count, unless the earlier items have changed", async () => {
    const model = scriptedModel(() => ({ text: 'ok', usage: usage(1000, 0) }));
    const [first, long, more] = ['go', 'x'.repeat(4000), 'more'].map((text) => textMessage('user', text));
    const requests = [
      [first, long],
      [first, long, more],
      [first, textMessage('user', 'y'.repeat(9000)), more],
    ];
    const program = defineProgram({
      id: 'p',
      async run(_input, ctx) {
        for (const [at, items] of requests.entries()) await ctx.callModel(`${at}`, { model, request: { items } });
      },
    });
    await testRuntime(budget({ tokens: 15_000 })).run(program, null);
    expect(ceilingsOf(model)).toEqual([15_000 - 4050, 14_000 - 1020, 13_000 - 9070]);
  });
});

describe('what is charged', () => {
  const retryable = { retryable: true, retryAfterMs: 1 };

  it.each([
    ['a cut stream in full', new ActoviqError('stream_incomplete', 'Cut.', retryable), 1000 + INPUT],
    [
      'a gateway timeout in full',
      new ActoviqError('model_unavailable', '', { ...retryable, status: 504 }),
      1000 + INPUT,
    ],
    ['nothing for a 429', new ActoviqError('rate_limited', 'Slow.', { ...retryable, status: 429 }), 0],
    ['nothing for a refused connection', new ActoviqError('model_unavailable', 'connect ECONNREFUSED', retryable), 0],
  ])('is %s, and its retry as reported', async (_name, failure, charge) => {
    const { run, spent } = setUp(ROOMY, [{ failure }, 'ok']);
    await run();
    expect(await spent()).toBe(charge + 15);
  });

  it('is a cancelled call in full, and one that reports no usage', async () => {
    const controller = new AbortController();
    const hang = () => (controller.abort(), { failure: 'hang' });
    const { run, limits, runtime } = setUp(ROOMY, [hang, { text: 'ok', usage: usage(0, 0) }]);
    await expect(run('go', { signal: controller.signal })).rejects.toMatchObject({ code: 'cancelled' });
    await run();
    expect(await statusOf(limits, runtime)).toMatchObject([{ spent: 2 * (1000 + INPUT), reserved: 0 }]);
  });

  it('includes summaries and embeddings, each once', async () => {
    const embedder = { provider: 'p', id: 'e', embed: async () => ({ vectors: [[1]], usage: usage(3, 0) }) };
    const summarise = {
      name: 'summarise',
      async wrapModelCall(call, next, ctx) {
        if (call.purpose !== 'turn') return next(call);
        await ctx.callModel('summary', { model: call.model, request: call.request, purpose: 'summary' });
        await embed(ctx, 'embed', embedder, ['text']);
        return next(call);
      },
    };
    const { run, spent } = setUp(ROOMY, () => 'ok', { agent: { middleware: [summarise] } });
    expect([(await run()).usage.totalTokens, await spent()]).toEqual([33, 33]);
  });

  it("follows the prices of cached tokens, and the host's over the model's", async () => {
    const reply = { text: 'ok', usage: { ...usage(30, 10), cachedInputTokens: 20, cacheWriteTokens: 4 } };
    const prices = { 'scripted/model': { input: 2, output: 10, cachedInput: 0.2, cacheWrite: 2.5 } };
    const { run, spent } = setUp({ tenant: { usd: 1 }, prices }, [reply], {
      model: { price: { input: 9, output: 9 } },
    });
    await run();
    expect(await spent()).toBe(126e-6);
  });

  it('follows the dearer tier of a long prompt, in the reservation too', async () => {
    const price = { input: 1, output: 1, above: { inputTokens: 100, input: 2, output: 10 } };
    const options = { tenant: { usd: 0.01 }, prices: { 'scripted/model': price } };
    const { run, spent, model } = setUp(options, [{ text: 'ok', usage: usage(101, 10) }]);
    await run('x'.repeat(468));
    expect([ceilingsOf(model), await spent()]).toEqual([[900], 302e-6]);
  });

  it('is the real usage even where that exceeds the reservation', async () => {
    const { run, spent } = setUp({ tenant: { tokens: 1000 } }, () => ({ text: 'ok', usage: usage(5000, 1) }));
    await run();
    await expect(run()).rejects.toMatchObject({ code: 'budget_exceeded' });
    expect(await spent()).toBe(5001);
  });

  it('refuses an unpriced model under a cap in dollars, before anything is sent', async () => {
    const { run, model } = setUp({ usd: 1 }, ['ok']);
    await expect(run()).rejects.toMatchObject({
      code: 'unpriced_model',
      message: expect.stringMatching(/scripted.model/),
    });
    expect(model.requests).toEqual([]);
  });
});

describe('waiting for reservations in flight', () => {
  const virtual = () => {
    const clock = virtualClock();
    return { clock, store: memoryStore({ now: clock.now }) };
  };

  it('outlasts hookTimeoutMs and the life of a hold, while the call ahead is alive', async () => {
    const options = virtual();
    const slow = () => options.clock.sleep(100_000).then(() => 'ok');
    const { runtime, agent } = setUp({ tokens: 1500, maxOutputTokens: 1000 }, [slow, 'ok'], { runtime: options });
    const running = runtime.run(fanOut(agent), 2);
    await options.clock.advance(101_000);
    expect((await running).output).toEqual(['ok', 'ok']);
  });

  it('ends when the one ahead is orphaned, which stays charged', async () => {
    const options = virtual();
    const { limits, runtime, run, model } = setUp({ ...ROOMY, tenant: { tokens: 1500 } }, ['ok'], { runtime: options });
    await limits.reserve({ records: await runtime.records(), clock: options.clock }, { tokens: 1000 });
    const running = run();
    await options.clock.advance(100_000);
    expect(model.requests).toEqual([]);
    await options.clock.advance(30_000);
    await running;
    expect(ceilingsOf(model)).toEqual([500 - INPUT]);
  });

  it('ends at a cancel, with nothing charged and the line unbroken', async () => {
    const { limits, runtime, agent, spent } = setUp({ ...ROOMY, tenant: { tokens: 1500 } }, () => 'ok');
    const held = await limits.reserve({ records: await runtime.records() }, { tokens: 1400 });
    const [first, second, third] = [1, 2, 3].map(() => runtime.stream(agent, 'go'));
    await delay(20);
    await Promise.all([first.cancel(), second.cancel()]);
    await held.release();
    expect([(await third.result).output, await spent()]).toEqual(['ok', 15]);
  });
});

describe('costs of your own', () => {
  it('are reserved, settled once and released, by hosts and tools', async () => {
    const limits = budget({ user: { usd: 1 } });
    const runtime = testRuntime(limits);
    const payer = { records: await runtime.records(), subject: { user: 'u1' } };
    const held = await limits.reserve(payer, { usd: 0.6 });
    expect(await limits.status(payer)).toMatchObject([{ spent: 0, reserved: 0.6 }]);
    const waiting = limits.reserve(payer, { usd: 0.6 });
    await held.settle({ usd: 0.25 });
    await held.release();
    await (await waiting).release();

    const search = tool('search', async (_input, context) => {
      await (await limits.reserve(context, { usd: 0.5 })).settle({ usd: 0.5 });
    });
    const program = defineProgram({ id: 'p', run: (_input, ctx) => ctx.callTool('s', search, {}) });
    await runtime.run(program, null, { subject: payer.subject });
    await expect(runtime.run(program, null, { subject: payer.subject })).rejects.toMatchObject({
      code: 'budget_exceeded',
    });
    expect(await limits.status(payer)).toMatchObject([{ spent: 0.75, reserved: 0 }]);
    await expect(limits.reserve(payer, { usd: -1 })).rejects.toThrow(/usd/);
  });
});

describe('a ledger that is out of reach', () => {
  function failingFrom(firstFailure) {
    const store = memoryStore();
    let updates = 0;
    const open = async () => {
      const connection = await store.open();
      const tenant = (id) => {
        const { records, ...rest } = connection.tenant(id);
        const update = (keys, change) =>
          ++updates >= firstFailure ? Promise.reject(new Error('No ledger')) : records.update(keys, change);
        return { ...rest, records: { get: (key) => records.get(key), update } };
      };
      return { ...connection, tenant };
    };
    return { durable: false, open };
  }

  it('lets no model call through', async () => {
    const { run, model } = setUp(ROOMY, ['ok'], { runtime: { store: failingFrom(1) } });
    await expect(run()).rejects.toThrow(/No ledger/);
    expect(model.requests).toEqual([]);
  });

  it('lets no tool call through', async () => {
    let calls = 0;
    const agent = { tools: [tool('work', () => ++calls)] };
    const { run } = setUp({ toolCalls: 5 }, [{ calls: [{ name: 'work' }] }], {
      agent,
      runtime: { store: failingFrom(1) },
    });
    await expect(run()).rejects.toThrow(/No ledger/);
    expect(calls).toBe(0);
  });

  it('keeps a response that was paid for, charged in full, and says so', async () => {
    const codes: string[] = [];
    const runtime = { store: failingFrom(2), onDiagnostic: ({ code }) => codes.push(code) };
    const test = setUp(ROOMY, ['ok'], { runtime });
    expect([(await test.run()).output, codes]).toEqual(['ok', ['budget_unsettled']]);
    const [{ spent, reserved }] = await statusOf(test.limits, test.runtime);
    expect(spent + reserved).toBe(1000 + INPUT);
  });

  it('fails the run if an excess cannot be recorded', async () => {
    const { run } = setUp(ROOMY, [{ text: 'ok', usage: usage(5000, 1) }], { runtime: { store: failingFrom(2) } });
    await expect(run()).rejects.toMatchObject({ code: 'budget_unsettled' });
  });
});

it.each([
  [{ tokens: -1 }, 'tokens'],
  [{ tokens: 1.5 }, 'tokens'],
  [{ usd: '5' }, 'usd'],
  [{ usd: NaN }, 'usd'],
  [{ token: 5 }, 'token'],
  [{ user: { daily: { usd: -1 } } }, 'user.daily.usd'],
  [{ tenant: { weekly: {} } }, 'weekly'],
  [{ prices: { 'a/b': { input: 1 } } }, 'prices.a/b.output'],
  [{ prices: { b: { input: 1, output: 1 } } }, 'provider/id'],
  [{ onExceeded: 'wait' }, 'onExceeded'],
])('refuses %j at creation, naming %s', (options, field) => {
  expect(() => budget(options)).toThrow(
    expect.objectContaining({ code: 'invalid_definition', message: expect.stringContaining(field) }),
  );
});
