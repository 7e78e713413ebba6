import { isResult, textOf } from '@actoviq/core';
import { expect, it } from 'vitest';
import { linesOf } from './app/shop.ts';
import { withPostgres } from './cluster.ts';
import { emptyLedger, localShop, spawnShop } from './helpers.ts';

withPostgres((server) => {
  it('S1: an email that was sent just before SIGKILL is not sent again, and the turn is not lost', async () => {
    const shop = { database: server.fresh(), ledger: emptyLedger() };
    const perform = await spawnShop({ ...shop, dieAfter: 'email', leaseMs: 1500 });
    expect(await perform({ input: 'use email', options: { runId: 'run', sessionId: 'chat' } })).toBe('SIGKILL');

    const { runtime } = localShop(shop);
    const { output, items } = await runtime.resume('run').result;
    expect(output).toBe('Done.');
    expect(linesOf(shop.ledger)).toEqual(['email']);
    expect(items.filter(isResult)).toMatchObject([{ status: 'ok', output: 'found' }]);
    const types = (await runtime.sessions.read('chat')).map(({ type }) => type);
    expect(types).toEqual(['message', 'tool-call', 'tool-result', 'message']);
  });

  it('S3: 100 sends to one session, from four processes that migrate at once, each see all before them', async () => {
    const database = server.fresh();
    const shops = await Promise.all([0, 1, 2, 3].map(() => spawnShop({ database })));
    const sends = (shop) =>
      Array.from({ length: 25 }, (_, at) => `${shop}-${at}`).map((id) => ({
        input: id,
        options: { runId: id, sessionId: 'chat' },
      }));
    const outcomes = (await Promise.all(shops.map((perform, at) => perform(...sends(at))))).flat();
    expect(outcomes.map(({ status, message }) => status ?? message)).toEqual(Array(100).fill('completed'));

    const { runtime } = localShop({ database });
    const inStoredOrder = (await runtime.runs.list({ sessionId: 'chat' })).toReversed();
    const texts = (await runtime.sessions.read('chat')).map((item) => textOf([item]));
    expect(texts).toHaveLength(200);
    expect(texts).toEqual(inStoredOrder.flatMap(({ runId }, at) => [runId, `${2 * at + 1}`]));
  });

  it('S4: two processes that resume one approval make one refund, and the loser is told why', async () => {
    const shop = { database: server.fresh(), ledger: emptyLedger() };
    const { runtime, clerk } = localShop(shop);
    const { interruptions } = await runtime.run(clerk, 'use refund', { runId: 'run' });
    const decisions = interruptions.map(({ id }) => ({ id, decision: 'approve' }));
    const rivals = await Promise.all([spawnShop(shop), spawnShop(shop)]);
    const outcomes = (await Promise.all(rivals.map((perform) => perform({ resume: 'run', decisions })))).flat();

    expect(linesOf(shop.ledger)).toEqual(['refund']);
    expect(outcomes).toContainEqual({ status: 'completed', output: 'Done.' });
    expect(outcomes).toContainEqual({ code: 'already_decided', message: expect.stringMatching(/already been/) });
  });
});
