import { defineProgram, embed, isResult, textOf } from '@actoviq/core';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { resilience } from '../src/index.ts';
import { agentOf, failure, named, setUp, tool } from './support.ts';

const down = (id = 'down', more = {}) => named(id, more, () => failure('model_overloaded', { retryable: true }));
const once = { limits: { maxModelRetries: 0 } };

describe('fallback', () => {
  it("follows the kernel's retries, in order, and says so", async () => {
    const [first, second] = [down('first'), down('second')];
    const { generate, notes } = setUp({ fallback: [first, second, named('third')] });
    expect(await generate(agentOf(first), 'Go.', { runId: 'r' })).toBe('third');
    expect([first.requests.length, second.requests.length]).toEqual([3, 3]);
    expect((await notes('r')).map(({ value }) => value)).toEqual([
      { from: 'scripted/first', to: 'scripted/second', code: 'model_overloaded' },
      { from: 'scripted/second', to: 'scripted/third', code: 'model_overloaded' },
    ]);
  });

  it('leaves alone an error that another model would not mend, unless told otherwise', async () => {
    const agent = agentOf(named('a', {}, () => failure('auth_failed')));
    await expect(setUp({ fallback: [named('b')] }).generate(agent)).rejects.toMatchObject({ code: 'auth_failed' });
    expect(await setUp({ fallback: [named('b')], fallbackOn: ['auth_failed'] }).generate(agent)).toBe('b');
  });

  it('finds a misspelt model before the first request', async () => {
    const model = named('healthy');
    await expect(setUp({ fallback: ['opnai/gpt'] }).generate(agentOf(model))).rejects.toMatchObject({
      code: 'unknown_model',
    });
    expect(model.requests).toEqual([]);
  });

  it('reports an unfit fallback once, while the first model is still healthy', async () => {
    const model = named('a', {}, ({ items }) => (items.some(isResult) ? 'Done.' : { calls: [{ name: 'look' }] }));
    const { generate, notes } = setUp({ fallback: [named('plain', { capabilities: { tools: false } })] });
    await generate(agentOf(model, { tools: [tool('look')] }), 'Go.', { runId: 'r' });
    expect(await notes('r')).toEqual([
      { name: 'resilience.unfit', value: { model: 'scripted/plain', reason: 'it takes no tools' } },
    ]);
  });

  const output = z.object({});
  const tools = [tool('look')];
  it.each([
    ['tools', { tools }],
    ['structuredOutput', { output }],
    ['toolsWithOutput', { tools, output }],
    ['forcedTool', { tools, settings: { toolPolicy: 'required' } }],
    ['image', {}],
  ])('sends nothing to a model without %s', async (capability, definition) => {
    const [unfit, fit] = [named('unfit', { capabilities: { [capability]: false } }), named('fit', {}, () => '{}')];
    const image = [{ type: 'image', mediaType: 'image/png', data: 'AAAA' }];
    await setUp({ fallback: [unfit, fit] }).generate(agentOf(down(), definition), image);
    expect([unfit.requests.length, fit.requests.length]).toEqual([0, 1]);
  });

  it('keeps to the models that policy allows', async () => {
    const policy = { allowedModels: ['scripted/down', 'scripted/c'] };
    expect(await setUp({ fallback: [named('b'), named('c')] }).generate(agentOf(down()), 'Go.', { policy })).toBe('c');
  });

  it('leaves out tuning that the fallback would refuse', async () => {
    const plain = named('plain', { capabilities: { sampling: false, reasoning: false, maxOutputTokens: 100 } });
    const settings = { temperature: 0.2, reasoningEffort: 'high', maxOutputTokens: 900 };
    await setUp({ fallback: [plain] }).generate(agentOf(down(), { settings }));
    expect(plain.requests[0].settings).toEqual({ maxOutputTokens: 100 });
  });

  it('takes an overflow only to a larger window', async () => {
    const sized = (contextWindow, script) => named(`w${contextWindow}`, { capabilities: { contextWindow } }, script);
    const agent = agentOf(sized(8, () => failure('context_overflow')));
    expect(await setUp({ fallback: [sized(4), sized(16)] }).generate(agent)).toBe('w16');
  });

  it('never answers an embedding with another model', async () => {
    const other = named('other');
    const embedder = { provider: 'p', id: 'e', embed: () => Promise.reject(failure('model_unavailable').failure) };
    const program = defineProgram({ id: 'p', run: (_input, ctx) => embed(ctx, 'e', embedder, ['a']) });
    const { generate } = setUp({ fallback: [other], route: () => other });
    await expect(generate(program)).rejects.toMatchObject({ code: 'model_unavailable' });
    expect(other.requests).toEqual([]);
  });
});

describe('the circuit breaker', () => {
  it('opens, lets one probe through after each cooldown, and closes on a success', async () => {
    let isDown = true;
    const model = named('main', {}, () => (isDown ? failure('model_unavailable') : 'main'));
    const { generate, clock } = setUp(
      { fallback: [named('spare')], breaker: { failures: 2, cooldownMs: 10_000 } },
      once,
    );
    const burst = () => Promise.all([1, 2, 3].map(() => generate(agentOf(model))));
    for (let run = 0; run < 4; run++) expect(await generate(agentOf(model))).toBe('spare');
    expect(model.requests).toHaveLength(2);

    await clock.advance(10_000);
    await burst();
    expect(model.requests).toHaveLength(3);

    isDown = false;
    expect(await generate(agentOf(model))).toBe('spare');
    await clock.advance(10_000);
    expect(await generate(agentOf(model))).toBe('main');
    expect(await burst()).toEqual(['main', 'main', 'main']);
  });

  it("fails fast with no fallback, and does not count a caller's own errors", async () => {
    const { generate } = setUp({ breaker: { failures: 1 } }, once);
    const codeOf = (model) => generate(agentOf(model)).catch(({ code }) => code);
    const [picky, broken] = [named('picky', {}, () => failure('invalid_request')), down()];
    expect([await codeOf(picky), await codeOf(picky)]).toEqual(['invalid_request', 'invalid_request']);
    expect([await codeOf(broken), await codeOf(broken)]).toEqual(['model_overloaded', 'circuit_open']);
  });
});

describe('routing', () => {
  const priced = (id, input, more, script) => named(id, { price: { input, output: input * 4 }, ...more }, script);

  it("goes by a call's purpose, or the run's task", async () => {
    const { generate } = setUp({ route: { triage: named('small'), judge: named('judge') } });
    const judge = defineProgram({
      id: 'p',
      run: async (_input, ctx) =>
        textOf((await ctx.callModel('m', { model: named('own'), request: { items: [] }, purpose: 'judge' })).items),
    });
    const withTask = (task) => generate(agentOf(named('own')), 'Go.', { metadata: { task } });
    expect([await withTask('triage'), await withTask('constructor'), await generate(judge)]).toEqual([
      'small',
      'own',
      'judge',
    ]);
  });

  it('takes the cheapest that can do the job, and the next when that is down', async () => {
    const cheapest = priced('cheapest', 1, { capabilities: { tools: false } });
    const middle = priced('middle', 2, {}, ({ items }) =>
      textOf(items) === 'Fail.' ? failure('quota_exceeded') : 'middle',
    );
    const { generate } = setUp({ route: { turn: [priced('dear', 9), middle, cheapest] } });
    const withTools = agentOf(named('own'), { tools: [tool('look')] });
    expect(await generate(agentOf(named('own')))).toBe('cheapest');
    expect(await generate(withTools)).toBe('middle');
    expect(await generate(withTools, 'Fail.')).toBe('dear');
  });

  it('refuses to rank a model with no price', async () => {
    const { generate } = setUp({ route: { turn: [priced('known', 1), named('mystery')] } });
    await expect(generate(agentOf(named('own')))).rejects.toThrow('"scripted/mystery" by cost');
  });

  it("asks the host's function", async () => {
    const { generate } = setUp({
      route: (_call, { subject }) => (subject?.user === 'vip' ? named('best') : undefined),
    });
    expect(await generate(agentOf(named('own')), 'Go.', { subject: { user: 'vip' } })).toBe('best');
    expect(await generate(agentOf(named('own')))).toBe('own');
  });
});

describe("a provider's limits", () => {
  /** Resolves to the second at which each of `count` requests, all made at once, was sent. */
  async function sendTimes(limits, count, { takesMs = 0, usage, input = 'Go.' } = {}) {
    const { runtime, clock, finish } = setUp({ providers: { scripted: limits } });
    const start = clock.now();
    const times = [];
    const model = named('m', {}, async () => {
      times.push((clock.now() - start) / 1000);
      await clock.sleep(takesMs);
      return { text: 'Done.', usage };
    });
    await finish(Promise.all(Array.from({ length: count }, () => runtime.run(agentOf(model), input))));
    return times;
  }

  it('bound the requests in flight, and a long queue is no hook timeout', async () => {
    expect(await sendTimes({ concurrency: 2 }, 5, { takesMs: 40_000 })).toEqual([0, 0, 40, 40, 80]);
  });

  it('bound the requests in any minute', async () => {
    expect(await sendTimes({ requestsPerMinute: 2 }, 5)).toEqual([0, 0, 60, 60, 120]);
  });

  it('bound tokens: by estimate at first, and then by usage', async () => {
    const [input, small, large] = [
      'x'.repeat(1600),
      { inputTokens: 20, outputTokens: 0 },
      { inputTokens: 400, outputTokens: 5000 },
    ];
    expect(await sendTimes({ tokensPerMinute: 1000 }, 3, { input, takesMs: 1000, usage: small })).toEqual([0, 0, 1]);
    expect(await sendTimes({ tokensPerMinute: 1000 }, 3, { input, takesMs: 1000, usage: large })).toEqual([0, 0, 60]);
    expect(await sendTimes({ tokensPerMinute: 10 }, 2, { input })).toEqual([0, 60]);
  });

  it('fail a request that has queued too long, or hand it to a fallback', async () => {
    const providers = { scripted: { requestsPerMinute: 1, maxWaitMs: 5000 } };
    const alone = setUp({ providers });
    await alone.generate(agentOf(named('m')));
    await expect(alone.generate(agentOf(named('m')))).rejects.toMatchObject({ code: 'rate_limited' });
    const { generate } = setUp({ providers, fallback: [named('spare', { provider: 'other' })] });
    expect([await generate(agentOf(named('m'))), await generate(agentOf(named('m')))]).toEqual(['m', 'spare']);
  });

  it('lose no permit to a run that is cancelled, in flight or in the queue', async () => {
    const { runtime, clock, finish, generate } = setUp({ providers: { scripted: { concurrency: 1 } } });
    const hanging = named('m', {}, () => ({ failure: 'hang' }));
    const handles = [1, 2].map(() => runtime.stream(agentOf(hanging), 'Go.'));
    await clock.settle();
    for (const handle of handles.reverse()) await finish(handle.cancel());
    const start = clock.now();
    expect(await generate(agentOf(named('m')))).toBe('m');
    expect([hanging.requests.length, clock.now() - start]).toEqual([1, 0]);
  });
});

describe('bad options', () => {
  it.each([
    [{ fallback: ['gpt'] }, 'fallback[0]'],
    [{ route: { turn: [] } }, 'route.turn'],
    [{ breaker: { failures: 0 } }, 'breaker.failures'],
    [{ providers: { openai: { concurrency: 1.5 } } }, 'providers.openai.concurrency'],
    [{ providers: { openai: { rpm: 10 } } }, 'rpm'],
    [{ providers: { 'openai/gpt': {} } }, 'openai/gpt'],
    [{ toolRetries: { maxAttempts: -1 } }, 'toolRetries.maxAttempts'],
    [{ loops: { nudgeAfter: 5 } }, 'loops.stopAfter'],
    [{ fallbacks: [] }, 'fallbacks'],
  ])('%j fails at creation, naming the field', (options, field) => {
    expect(() => resilience(options)).toThrow(
      expect.objectContaining({ code: 'invalid_definition', message: expect.stringContaining(field) }),
    );
  });
});
