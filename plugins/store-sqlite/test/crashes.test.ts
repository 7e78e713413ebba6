import { isCall, isResult, textOf } from '@actoviq/core';
import { describe, expect, it, vi } from 'vitest';
import { ledgerOf } from './app/shop.ts';
import { approve, crash, localShop, SHORT_LEASE_MS, spawnShop } from './processes.ts';
import { scratchPath } from './scratch.ts';

const ask = (input) => ({ run: 'clerk', input, options: { runId: 'run', sessionId: 'chat' } });
const resultsOf = (items) => items.filter(isResult).map(({ name, status, output }) => [name, status, output]);
const typesOf = (items) => items.map(({ type }) => type);
const ONE_CALL = ['message', 'tool-call', 'tool-result', 'message'];

describe('after SIGKILL', () => {
  it('S1: an email that was just sent is not sent again, and the turn is not lost', async () => {
    const path = scratchPath();
    expect(await crash(path, { after: 'email' }, ask('use email'))).toBe('SIGKILL');

    const { runtime, model } = localShop({ path });
    const { output, items } = await runtime.resume('run').result;
    expect(output).toBe('Done.');
    expect(ledgerOf(path)).toEqual(['email']);
    expect(resultsOf(items)).toEqual([['email', 'ok', 'email was found']]);
    expect(model.requests).toHaveLength(1);
    expect(typesOf(await runtime.sessions.read('chat'))).toEqual(ONE_CALL);
  });

  it('S1: an email that was about to be sent is sent once, when the first attempt can no longer land', async () => {
    const path = scratchPath();
    expect(await crash(path, { before: 'email' }, ask('use email'))).toBe('SIGKILL');

    const { runtime } = localShop({ path });
    expect((await runtime.resume('run').result).output).toBe('Done.');
    expect(ledgerOf(path)).toEqual(['email']);
    const [first, second] = (await runtime.runs.journal('run')).filter(({ type }) => type === 'tool.started');
    expect(second.time).toBeGreaterThan(first.data.deadlineAt);
    expect(second.data.operationId).toBe(first.data.operationId);
  });

  it('S1: an effect that cannot be looked up waits for a person', async () => {
    const path = scratchPath();
    expect(await crash(path, { after: 'fax' }, ask('use fax'))).toBe('SIGKILL');

    const { runtime } = localShop({ path });
    const { interruptions } = await runtime.resume('run').result;
    expect(interruptions).toMatchObject([{ kind: 'unknown-effect', name: 'fax' }]);
    expect(await runtime.runs.list({ unresolved: true })).toMatchObject([{ runId: 'run' }]);
    const decision = { id: interruptions[0].id, decision: 'committed', output: 'It arrived.' };
    const { items } = await runtime.resume('run', [decision]).result;
    expect(resultsOf(items)).toEqual([['fax', 'ok', 'It arrived.']]);
    expect(ledgerOf(path)).toEqual(['fax']);
  });

  it('S2: the results of the two parallel tools that finished are kept', async () => {
    const path = scratchPath();
    expect(await crash(path, { before: 'look', outcomes: 2 }, ask('use email look ship'))).toBe('SIGKILL');
    expect(ledgerOf(path).sort()).toEqual(['email', 'ship']);

    const { items } = await localShop({ path }).runtime.resume('run').result;
    expect(resultsOf(items)).toEqual(['email', 'look', 'ship'].map((name) => [name, 'ok', `${name} is done`]));
    expect(ledgerOf(path).sort()).toEqual(['email', 'look', 'ship']);
  });

  it.for([
    ['fax', 'after', 'unknown'],
    ['email', 'after', 'ok'],
    ['email', 'before', 'unknown'],
  ])('F01: a new message finds one result for the call (%s, killed %s it)', async ([name, moment, status]) => {
    const path = scratchPath();
    expect(await crash(path, { [moment]: name }, ask(`use ${name}`))).toBe('SIGKILL');
    const effects = ledgerOf(path);

    // The attempt's deadline and this margin must not pass while the test runs.
    const { runtime, model, clerk } = localShop({ path, settleMs: 600_000 });
    await runtime.run(clerk, 'Hello?', { sessionId: 'chat' });
    const [{ items }] = model.requests;
    expect(items.filter(isCall)).toHaveLength(1);
    expect(items.filter(isResult)).toMatchObject([{ callId: items.find(isCall).callId, status }]);
    expect([textOf([items[0]]), textOf([items.at(-1)])]).toEqual([`use ${name}`, 'Hello?']);
    expect((await runtime.sessions.read('chat')).slice(0, -1)).toEqual(items);
    expect((await runtime.runs.get('run')).status).toBe('cancelled');
    expect(ledgerOf(path)).toEqual(effects);
  });
});

describe('a program written against the contracts alone', () => {
  const place = async (path, total) => {
    const { runtime, order } = localShop({ path });
    return { runtime, placed: await runtime.run(order, { total }, { runId: 'run' }) };
  };

  it('branches, waits, starts a child, and survives SIGKILL inside the child', async () => {
    const path = scratchPath();
    const { runtime, placed } = await place(path, 500);
    expect(placed.interruptions).toMatchObject([{ kind: 'approval', name: 'large order' }]);
    expect(await crash(path, { after: 'pick' }, { resume: 'run', decisions: approve(placed) })).toBe('SIGKILL');

    const restarted = await spawnShop({ path });
    expect(await restarted.perform({ resume: 'run' })).toEqual([{ status: 'interrupted' }]);
    await runtime.runs.send('run', 'address', '1 High Street');
    const { output } = await runtime.resume('run').result;

    const announced = (await runtime.runs.read('run')).filter(({ type }) => type === 'custom');
    expect(announced.map(({ data }) => data.value)).toEqual([output.ticket]);
    expect(output).toMatchObject({ packed: ['pick was found', 'pack is done'], address: '1 High Street' });
    expect(ledgerOf(path).sort()).toEqual(['charge', 'pack', 'pick']);
    expect(await runtime.runs.list({ parentRunId: 'run' })).toMatchObject([{ status: 'completed' }]);
  });

  it('stays on the branch that it took before SIGKILL', async () => {
    const path = scratchPath();
    const { runtime, placed } = await place(path, 500);
    const decisions = [{ id: placed.interruptions[0].id, decision: 'reject' }];
    expect(await crash(path, { after: 'apologise' }, { resume: 'run', decisions })).toBe('SIGKILL');
    expect((await runtime.resume('run').result).output.declined).toBe('apologise was found');
    expect(ledgerOf(path)).toEqual(['apologise']);
  });
});

describe('several processes on one file', () => {
  it('S3: 100 concurrent sends to one session are ordered, and each sees all before it', async () => {
    const path = scratchPath();
    const shops = await Promise.all([0, 1, 2, 3].map(() => spawnShop({ path })));
    const sends = (shop) =>
      Array.from({ length: 25 }, (_, at) => `${shop}-${at}`).map((id) => ({
        run: 'clerk',
        input: id,
        options: { runId: id, sessionId: 'chat' },
      }));
    const outcomes = (await Promise.all(shops.map((shop, at) => shop.perform(...sends(at))))).flat();
    expect(outcomes.filter(({ status }) => status === 'completed')).toHaveLength(100);

    const { runtime } = localShop({ path });
    const inStoredOrder = (await runtime.runs.list({ sessionId: 'chat' })).toReversed();
    expect(inStoredOrder).toHaveLength(100);
    const texts = (await runtime.sessions.read('chat')).map((item) => textOf([item]));
    expect(texts).toEqual(inStoredOrder.flatMap(({ runId }, at) => [runId, `${2 * at + 1}`]));
  });

  it('S4: two processes that resume one approval make one refund, and the loser is told why', async () => {
    const path = scratchPath();
    const { runtime, clerk } = localShop({ path });
    const decisions = approve(await runtime.run(clerk, 'use refund', { runId: 'run' }));
    const rivals = await Promise.all([spawnShop({ path }), spawnShop({ path })]);
    const outcomes = (await Promise.all(rivals.map((rival) => rival.perform({ resume: 'run', decisions })))).flat();

    expect(ledgerOf(path)).toEqual(['refund']);
    expect(outcomes).toContainEqual({ status: 'completed', output: 'Done.' });
    expect(outcomes).toContainEqual({
      code: 'already_decided',
      message: expect.stringMatching(/already been decided/),
    });
  });

  it('F33: after an approval in another process, the session holds the call and its result once each', async () => {
    const path = scratchPath();
    const { runtime, clerk } = localShop({ path });
    const decisions = approve(await runtime.run(clerk, 'use refund', { runId: 'run', sessionId: 'chat' }));
    expect(await (await spawnShop({ path })).perform({ resume: 'run', decisions })).toMatchObject([
      { output: 'Done.' },
    ]);
    await runtime.resume('run').result;
    expect(typesOf(await runtime.sessions.read('chat'))).toEqual(ONE_CALL);
  });

  it('a paused owner that wakes after its lease has gone changes nothing', async () => {
    const path = scratchPath();
    const owner = await spawnShop({ path, leaseMs: SHORT_LEASE_MS, trap: { after: 'charge', signal: 'SIGSTOP' } });
    const woken = owner.perform({ run: 'order', input: { total: 1 }, options: { runId: 'run' } });
    await vi.waitFor(() => expect(ledgerOf(path)).toEqual(['charge']), { timeout: 20_000 });

    const { runtime } = localShop({ path });
    await runtime.runs.send('run', 'address', '1 High Street');
    expect((await runtime.resume('run').result).output.charged).toBe('charge was found');
    const journal = await runtime.runs.journal('run');

    owner.child.kill('SIGCONT');
    expect(await woken).toMatchObject([{ code: 'lease_lost' }]);
    expect(await runtime.runs.journal('run')).toEqual(journal);
    expect(ledgerOf(path)).toEqual(['charge', 'pick', 'pack']);
  });
});
