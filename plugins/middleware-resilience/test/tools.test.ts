import { isResult, textOf } from '@actoviq/core';
import { crashTest, scriptedModel } from '@actoviq/testing';
import { describeMiddleware } from '@actoviq/testing/conformance';
import { describe, expect, it } from 'vitest';
import { isTransient, resilience } from '../src/index.ts';
import { agentOf, failure, named, setUp, tool } from './support.ts';

const httpError = (status, more) => Object.assign(new Error(`HTTP ${status}`), { status }, more);

describeMiddleware('resilience', {
  create: () => resilience({ fallback: [named('spare')], providers: { scripted: { concurrency: 1 } } }),
});

describe('tool retries', () => {
  async function attemptsAt(effect, error, options, failures = Infinity) {
    const { clock, generate } = setUp(options);
    const start = clock.now();
    const attempts = [];
    const execute = (_input, { operationId }) => {
      if (attempts.push({ at: clock.now() - start, operationId }) <= failures) throw error;
      return 'ok';
    };
    const model = scriptedModel([{ calls: [{ name: 't' }] }, ({ items }) => items.at(-1).status]);
    const status = await generate(agentOf(model, { tools: [tool('t', { effect, execute })] }));
    return {
      status,
      times: attempts.map(({ at }) => at),
      ids: new Set(attempts.map(({ operationId }) => operationId)).size,
    };
  }

  it.each(['read', 'idempotent-write'])('repeat a %s, with back-off, under one operationId', async (effect) => {
    expect(await attemptsAt(effect, httpError(503), {}, 2)).toEqual({ status: 'ok', times: [0, 500, 1500], ids: 1 });
  });

  it.each(['side-effect', 'composite'])('never repeat a %s', async (effect) => {
    expect(await attemptsAt(effect, httpError(503))).toMatchObject({ status: 'error', times: [0] });
  });

  it('are bounded, and only for errors that may pass', async () => {
    expect(await attemptsAt('read', httpError(503))).toMatchObject({ status: 'error', times: [0, 500, 1500] });
    expect((await attemptsAt('read', httpError(404))).times).toEqual([0]);
    expect((await attemptsAt('read', httpError(503), { toolRetries: false })).times).toEqual([0]);
    expect(
      (await attemptsAt('read', httpError(404), { toolRetries: { when: () => true, maxAttempts: 2 } })).times,
    ).toEqual([0, 500]);
  });

  it('wait as long as they are asked to, past the hook timeout, and give up on a longer wait', async () => {
    const asking = (retryAfterMs) => attemptsAt('read', httpError(429, { retryAfterMs }));
    expect((await asking(25_000)).times).toEqual([0, 25_000, 50_000]);
    expect((await asking(3_600_000)).times).toEqual([0]);
  });

  it('know a network fault by its cause', () => {
    expect(isTransient(new TypeError('fetch failed', { cause: { code: 'ECONNRESET' } }))).toBe(true);
    expect([new Error('No such order.'), httpError(503, { retryable: false }), 'text', null].some(isTransient)).toBe(
      false,
    );
  });
});

describe('loop detection', () => {
  const turnOf = ({ items }) => items.filter(isResult).length;
  const looping = (inputOf, execute = () => 'same') => {
    const model = scriptedModel((request) =>
      turnOf(request) < 20 ? { calls: [{ name: 'look', input: inputOf(turnOf(request)) }] } : 'Done.',
    );
    return agentOf(model, { tools: [tool('look', { execute })] });
  };

  it.each([1, 2, 4])('nudges once and then stops a cycle of %i turns', async (period) => {
    const agent = looping((turn) => ({ at: turn % period }));
    const error = await setUp()
      .generate(agent)
      .catch((thrown) => thrown);
    expect(error.code).toBe('loop_detected');
    expect(turnOf(error)).toBe(5 * period);
    const nudges = error.items.flatMap((item, at) => (textOf([item]).includes('same calls') ? at : []));
    expect(nudges).toEqual([1 + 3 * period * 2]);
  });

  it('sees through spacing and the order of keys', async () => {
    const agent = looping((turn) => (turn % 2 ? '{"a":1,"b":2}' : `{"b":2,${' '.repeat(turn)}"a":1}`));
    await expect(setUp().generate(agent)).rejects.toMatchObject({ code: 'loop_detected' });
  });

  it('lets a model that heeds the nudge finish', async () => {
    const model = scriptedModel(({ items }) =>
      textOf(items).includes('same calls') ? 'I am stuck.' : { calls: [{ name: 'look' }] },
    );
    expect(await setUp().generate(agentOf(model, { tools: [tool('look')] }))).toBe('I am stuck.');
  });

  it('leaves alone changing results, ignored tools, and runs that switch it off', async () => {
    let progress = 0;
    expect(
      await setUp().generate(
        looping(
          () => ({}),
          () => ++progress,
        ),
      ),
    ).toBe('Done.');
    expect(await setUp({ loops: { ignore: ['look'] } }).generate(looping(() => ({})))).toBe('Done.');
    expect(await setUp({ loops: false }).generate(looping(() => ({})))).toBe('Done.');
  });

  it('counts the same, wherever the process is killed', async () => {
    const { outcome } = await crashTest({
      world: () => [],
      agent: () => looping(() => ({})),
      input: 'Go.',
      effects: (world) => world,
      runtime: () => ({ middleware: [resilience()] }),
      failsWith: 'loop_detected',
    });
    expect(turnOf(outcome)).toBe(5);
  });
});

it('falls back, queues and retries to the same outcome, wherever the process is killed', async () => {
  const spare = () =>
    named('spare', {}, ({ items }) => (items.some(isResult) ? 'Done.' : { calls: [{ name: 'save' }] }));
  const { outcome, effects } = await crashTest({
    world: () => ({ calls: 0, saved: new Set() }),
    agent: (world) => {
      const execute = (_input, { operationId }) => {
        if (++world.calls === 1) throw httpError(503);
        world.saved.add(operationId);
        return 'Saved.';
      };
      return agentOf(
        named('main', {}, () => failure('model_unavailable')),
        { tools: [tool('save', { effect: 'idempotent-write', execute })] },
      );
    },
    input: 'Go.',
    effects: ({ saved }) => saved,
    runtime: () => ({
      middleware: [resilience({ fallback: [spare()], providers: { scripted: { requestsPerMinute: 3 } } })],
    }),
    patienceMs: 50,
  });
  expect([outcome.output, effects.length]).toEqual(['Done.', 1]);
}, 120_000);
