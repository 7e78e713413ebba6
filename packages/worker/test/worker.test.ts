import { ActoviqError, defineAgent, defineProgram } from '@actoviq/core';
import { createRuntime, memoryStore } from '@actoviq/core/runtime';
import { virtualClock } from '@actoviq/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createWorker } from '../src/index.ts';
import { parseTicks } from '../src/ticks.ts';

const MINUTE = 60_000;
const nap = defineProgram({ id: 'nap', run: (ms, ctx) => ctx.wait('nap', { ms }) });

/** Workers on one store that outlives them, and that can be taken down. */
function setUp(...agents) {
  const clock = virtualClock();
  const connection = memoryStore({ now: clock.now }).open();
  const state = { claims: 0, isDown: false };
  const open = async () => {
    const opened = await connection;
    const claim = async (request) => {
      state.claims++;
      if (state.isDown) throw new ActoviqError('store_unavailable', 'The store is down.');
      return opened.claim(request);
    };
    return { tenant: (id) => opened.tenant(id), claim, close() {} };
  };
  const newRuntime = () => createRuntime({ store: { durable: true, open }, agents: [nap, ...agents], clock });
  const diagnostics = [];
  async function pass(ms) {
    await clock.advance(ms);
    for (let turn = 0; turn < 30; turn++) await clock.settle();
  }
  function start(options, runtime = newRuntime()) {
    const worker = createWorker(runtime, {
      clock,
      drainMs: 0,
      onDiagnostic: (one) => diagnostics.push(one),
      ...options,
    });
    const stop = () => Promise.all([worker.stop(), pass(0)]);
    onTestFinished(stop);
    return stop;
  }
  const runtime = newRuntime();
  const runs = async () => (await runtime.runs.list()).toReversed();
  const statuses = async () => (await runs()).map(({ status }) => status);
  return { clock, state, runtime, start, pass, runs, statuses, diagnostics };
}

describe('driving', () => {
  test('never has more runs than its concurrency, and gets through them all', async () => {
    const seen = { now: 0, most: 0 };
    const work = async ({ clock }) => {
      seen.most = Math.max(seen.most, ++seen.now);
      await clock.sleep(50);
      seen.now--;
    };
    const busy = defineProgram({ id: 'busy', run: (_, ctx) => ctx.operation('work', work) });
    const { runtime, start, pass, statuses } = setUp(busy);
    for (let count = 0; count < 10; count++) await runtime.submit(busy, null);
    start({ concurrency: 3 });
    for (let count = 0; count < 5; count++) await pass(50);
    expect(seen.most).toBe(3);
    expect(await statuses()).toEqual(Array(10).fill('completed'));
  });

  test('a timer holds no slot, and outlives the worker that set it', async () => {
    const { runtime, start, pass, statuses } = setUp();
    await runtime.submit(nap, 5000);
    await runtime.submit(nap, 5000);
    const stop = start({ concurrency: 1 });
    await pass(100);
    await stop();
    start();
    await pass(4800);
    expect(await statuses()).toEqual(['waiting', 'waiting']);
    await pass(400);
    expect(await statuses()).toEqual(['completed', 'completed']);
  });

  test('when idle it asks seldom, and still sees a decision within pollMs', async () => {
    const ask = defineProgram({ id: 'ask', run: (_, ctx) => ctx.wait('ok', { decision: 'approval' }) });
    const { runtime, start, pass, runs, statuses, state } = setUp(ask);
    const runId = await runtime.submit(ask, null);
    start();
    await pass(10_000);
    expect(state.claims).toBeLessThan(210);
    const [{ interruptions }] = await runs();
    await runtime.runs.decide(runId, [{ id: interruptions[0].id, decision: 'approve' }]);
    await pass(100);
    expect(await statuses()).toEqual(['completed']);
  });

  test('backs off through an outage, says so once, and goes on', async () => {
    const { runtime, start, pass, statuses, state, diagnostics } = setUp();
    await runtime.submit(nap, 0);
    state.isDown = true;
    start();
    await pass(MINUTE);
    expect(state.claims).toBeLessThan(35);
    state.isDown = false;
    await pass(5200);
    expect(await statuses()).toEqual(['completed']);
    expect(diagnostics.map(({ code }) => code)).toEqual(['claim_failed']);
  });

  test('a run that is handed back has not crashed', async () => {
    const work = ({ clock }) => clock.sleep(1000);
    const slow = defineProgram({ id: 'slow', run: (_, ctx) => ctx.operation('work', work, { effect: 'read' }) });
    const { runtime, start, pass, statuses, diagnostics } = setUp(slow);
    await runtime.submit(slow, null);
    const stop = start({ maxCrashes: 1 });
    await pass(10);
    await stop();
    start({ maxCrashes: 1 });
    await pass(2000);
    expect([await statuses(), diagnostics]).toEqual([['completed'], []]);
  });

  test('reports a run that fails', async () => {
    const broken = defineProgram({ id: 'broken', run: () => Promise.reject(new Error('No luck.')) });
    const { runtime, start, pass, diagnostics } = setUp(broken);
    const runId = await runtime.submit(broken, null);
    start();
    await pass(0);
    expect(diagnostics).toEqual([{ code: 'run_stopped', runId, message: expect.stringContaining('No luck.') }]);
  });

  test('leaves no timer or listener once its runtime is closed', async () => {
    const { runtime, start, pass, clock } = setUp();
    const listeners = process.listenerCount('SIGTERM');
    start({ schedules: [{ id: 'a', cron: '@daily', agent: nap }] }, runtime);
    await pass(0);
    await runtime.close();
    await pass(100);
    expect([clock.nextAt, process.listenerCount('SIGTERM')]).toEqual([undefined, listeners]);
  });
});

describe('schedules', () => {
  const every5 = (fields) => ({
    pollMs: MINUTE,
    schedules: [{ id: 's', cron: '*/5 * * * *', agent: nap, input: 0, ...fields }],
  });
  const minutesOf = (runs) => runs.map(({ runId }) => new Date(runId.slice(2)).getUTCMinutes());

  test.for([
    ['skip', [5, 15], ['completed', 'waiting']],
    ['allow', [5, 10, 15], ['completed', 'waiting', 'waiting']],
    ['replace', [5, 10, 15], ['cancelled', 'cancelled', 'waiting']],
  ])('overlap %s, on two workers', async ([overlap, minutes, expected]) => {
    const { start, pass, runs, statuses, diagnostics } = setUp();
    for (const _ of [1, 2]) start(every5({ overlap, input: () => 7 * MINUTE }));
    for (let minute = 0; minute <= 16; minute++) await pass(minute && MINUTE);
    expect([minutesOf(await runs()), await statuses()]).toEqual([minutes, expected]);
    expect(diagnostics.map(({ code }) => code)).toEqual(overlap === 'skip' ? ['tick_skipped'] : []);
  });

  test.for([
    ['skip', []],
    ['latest', [15]],
    ['all', [5, 10, 15]],
  ])('missed %s', async ([missed, minutes]) => {
    const { start, pass, runs } = setUp();
    const stop = start(every5({ missed, overlap: 'allow' }));
    await pass(0);
    await stop();
    await pass(17 * MINUTE);
    start(every5({ missed, overlap: 'allow' }));
    await pass(0);
    expect(minutesOf(await runs())).toEqual(minutes);
  });

  test('another worker finishes a firing that was decided and not submitted', async () => {
    const { start, pass, runs } = setUp();
    const stop = start(every5({ missed: 'skip', input: () => Promise.reject(new Error('Not now.')) }));
    await pass(0);
    await pass(7 * MINUTE);
    await stop();
    start(every5({ missed: 'skip' }));
    await pass(0);
    expect(minutesOf(await runs())).toEqual([5]);
  });

  test.for([
    ['30 2 * * *', '2030-03-09T12:00Z', ['2030-03-10T07:30Z', '2030-03-11T06:30Z']],
    ['30 1 * * *', '2030-11-02T12:00Z', ['2030-11-03T05:30Z', '2030-11-04T06:30Z']],
  ])('%s fires once on the day that New York changes its clocks', ([cron, from, expected]) => {
    const ticks = parseTicks('s', cron, 'America/New_York');
    const first = ticks.after(Date.parse(from));
    expect([first, ticks.after(first)]).toEqual(expected.map(Date.parse));
    for (let minutes = 0; minutes < 180; minutes += 10)
      expect(ticks.latest(first, first + minutes * MINUTE)).toBe(first);
  });
});

const agent = defineAgent({ id: 'a', model: 'none/none' });
const scheduled = (...all) => ({ schedules: all.map((fields) => ({ id: 's', cron: '@daily', agent, ...fields })) });

test.for([
  [{ concurrency: 0 }, 'concurrency must be'],
  [{ concurency: 2 }, '"concurency" is not a worker option'],
  [scheduled({ cron: '' }), 'five or six fields'],
  [scheduled({ cron: '61 * * * *' }), 'cannot use the cron "61 * * * *"'],
  [scheduled({ timeZone: 'Mars/Olympus' }), 'Invalid time zone'],
  [scheduled({ timezone: 'UTC' }), '"timezone" is not a schedule field'],
  [scheduled({ missed: 'all' }), "needs overlap 'allow'"],
  [scheduled({}, {}), 'Two schedules'],
])('refuses bad options: %#', ([options, message]) => {
  expect(() => createWorker(createRuntime(), options)).toThrow(message);
});
