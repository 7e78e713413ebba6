import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isResult } from '@actoviq/core';
import { memoryStore } from '@actoviq/core/runtime';
import { alwaysAllow, forgetGrant, listGrants, permissions } from '@actoviq/middleware-permissions';
import { sqlite } from '@actoviq/store-sqlite';
import { crashTest } from '@actoviq/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { call, caller, fateOf, judge, testRuntime, tool, TOOLS } from './support.ts';

const HOUR = 3_600_000;

/** Each step is taken by a new runtime, on one store. */
function host(options, openStore?) {
  const shared = { ...memoryStore(), durable: true };
  const child = caller(TOOLS, { id: 'child' });
  const delegate = tool('delegate', 'composite', { execute: (_input, { ctx }) => ctx.child('c', child, call('pay')) });
  const agent = caller([...TOOLS, delegate]);
  const diagnostics: string[] = [];
  let skipped = 0;
  const schedule = (callback: () => void, ms) => {
    const timer = setTimeout(callback, Math.max(ms, 0));
    return () => clearTimeout(timer);
  };
  const restart = () =>
    testRuntime([permissions(options)], {
      store: openStore?.() ?? shared,
      agents: [agent],
      clock: { now: () => Date.now() + skipped, schedule },
      onDiagnostic: ({ code }) => diagnostics.push(code),
    });
  const decide = ({ runId, interruptions }, decision) => restart().resume(runId, [decision(interruptions[0])]).result;
  return {
    restart,
    diagnostics,
    skip: (ms) => (skipped += ms),
    run: (runOptions = {}, input = call('pay')) => restart().run(agent, input, runOptions),
    approve: (result, by?, rest = {}) => decide(result, ({ id }) => ({ id, by, decision: 'approve', ...rest })),
    always: (result, wish = {}) => decide(result, (interruption) => alwaysAllow(interruption, wish)),
  };
}

const asking = (rest) => ({ rules: [{ decision: 'ask', tool: 'pay', ...rest }] });
const requester = { subject: { user: 'u1' } };

describe('approvers', () => {
  it.each([
    [{}, [undefined]],
    [{ approvals: 2 }, ['u2', 'u2', undefined, 'u3']],
    [{ notRequester: true }, ['u1', undefined, 'u2']],
    [{ approvals: 2, approvers: ['u1', 'u2', 'u3'], notRequester: true }, ['u1', 'u4', 'u2', 'u3']],
  ])('%j is met only by the last of %j', async (demand, people) => {
    for (const options of [asking(demand), { approval: demand }]) {
      const { run, approve } = host(options);
      let result = await run(requester);
      for (const by of people) {
        expect(fateOf(result)).toBe('ask');
        result = await approve(result, by);
      }
      expect(fateOf(result)).toBe('ok');
    }
  });

  it('are told what is missing, and start again after an edit', async () => {
    const { run, approve } = host(asking({ approvals: 2, reason: 'Large.' }));
    const edited = await approve(await approve(await run(), 'u2'), 'u3', { input: { amount: 9 } });
    expect(edited.interruptions).toMatchObject([
      { input: { amount: 9 }, reason: 'Large. It needs 2 named approvals, and has 1.' },
    ]);
    expect(fateOf(await approve(edited, 'u2'))).toBe('ok');
  });

  it('cannot edit a call into one that is denied, and any of them can reject', async () => {
    const { run, approve } = host({
      rules: [{ decision: 'deny', input: { amount: { min: 100 } } }],
      approval: { approvals: 2 },
    });
    expect(fateOf(await approve(await run(), 'u2', { input: { amount: 100 } }))).toBe('denied');
    expect(fateOf(await approve(await approve(await run(), 'u2'), 'u3', { decision: 'reject' }))).toBe('denied');
  });

  it('deny a call that nobody could approve', async () => {
    expect(await judge(asking({ notRequester: true }), 'pay')).toBe('denied');
    expect(await judge(asking({ notRequester: true, approvers: ['u1'] }), 'pay', {}, requester)).toBe('denied');
  });
});

describe('expiry', () => {
  it('denies a request that nobody decided in time, and refuses the late decision', async () => {
    const { run, approve, skip, restart } = host(asking({ expiresAfterMs: HOUR }));
    const asked = await run();
    skip(2 * HOUR);
    await expect(approve(asked)).rejects.toThrow(/expired/);
    const { items } = await restart().resume(asked.runId).result;
    expect(items.filter(isResult)).toMatchObject([{ status: 'denied', output: expect.stringContaining('expired') }]);
  });

  it('asks again when an approval has grown stale before the run went on', async () => {
    const { run, approve, skip, restart } = host(asking({ expiresAfterMs: HOUR }));
    const { runId, interruptions } = await run();
    await restart().runs.decide(runId, [{ id: interruptions[0].id, decision: 'approve' }]);
    skip(2 * HOUR);
    const again = await restart().resume(runId).result;
    expect([fateOf(again), fateOf(await approve(again))]).toEqual(['ask', 'ok']);
  });
});

describe('always allow', () => {
  it('is remembered for the session and its children, in SQLite, until it is forgotten', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'permissions-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const { run, always, restart } = host({}, () => sqlite({ path: join(folder, 'agents.db') }));
    const session = { sessionId: 's1' };
    expect(fateOf(await always(await run(session), { by: 'u1' }))).toBe('ok');
    const later = [
      await run(session),
      await run(session, call('delegate')),
      await run({ sessionId: 's2' }),
      await run(),
    ];
    expect(later.map(fateOf)).toEqual(['ok', 'ok', 'ask', 'ask']);

    const grantee = { records: await restart().records(), ...session };
    const grants = await listGrants(grantee);
    expect(grants).toMatchObject([{ layer: 'session', tool: 'pay', by: 'u1' }]);
    await forgetGrant(grantee, grants[0].id);
    expect(fateOf(await run(session))).toBe('ask');
  });

  it.each(['organisation', 'project', 'user'])('holds for one %s, of one tenant, and for one tool', async (layer) => {
    const { run, always } = host({});
    const as = (id) => ({ subject: { [layer]: id } });
    await always(await run(as('a')), { layer });
    const later = [
      await run(as('a')),
      await run(as('b')),
      await run({ ...as('a'), tenantId: 't2' }),
      await run(as('a'), call('edit')),
    ];
    expect(later.map(fateOf)).toEqual(['ok', 'ask', 'ask', 'ask']);
  });

  it('can be narrowed, and expires', async () => {
    const { run, always, skip } = host({});
    const pay = async (amount) => run(requester, call('pay', { amount }));
    await always(await pay(5), { layer: 'user', input: { amount: { max: 10 } }, expiresAfterMs: HOUR });
    expect([fateOf(await pay(10)), fateOf(await pay(11))]).toEqual(['ok', 'ask']);
    skip(HOUR);
    expect(fateOf(await pay(10))).toBe('ask');
  });

  it('overrides no ask rule, and needs all the approvals', async () => {
    const ruled = host(asking({}));
    await ruled.always(await ruled.run(requester), { layer: 'user' });
    const several = host({ approval: { approvals: 2 } });
    await several.always(await several.run(requester), { layer: 'user', by: 'u2' });
    expect([fateOf(await ruled.run(requester)), fateOf(await several.run(requester))]).toEqual(['ask', 'ask']);
  });

  it('says so when the run has no such layer, and refuses a malformed wish', async () => {
    const { run, always, diagnostics } = host({});
    expect([fateOf(await always(await run(), { layer: 'project' })), diagnostics]).toEqual(['ok', ['grant_dropped']]);
    expect(() => alwaysAllow({ id: 'x' }, { layer: 'team' })).toThrow(/layer/);
  });
});

it('loses no approval and no grant in a crash at any point', async () => {
  const { effects } = await crashTest({
    world: () => ({ paid: new Set<string>(), asked: new Set<string>() }),
    agent: ({ paid }) => {
      const pay = tool('pay', 'idempotent-write', { execute: (_input, { operationId }) => void paid.add(operationId) });
      const execute = async (_input, { ctx }) =>
        [await ctx.callTool('1', pay, {}), await ctx.callTool('2', pay, {})].length;
      return caller([tool('twice', 'composite', { execute })]);
    },
    input: call('twice'),
    runtime: () => ({ middleware: [permissions({ approval: { approvals: 2 } })] }),
    decide: (interruption, { asked }) => {
      asked.add(interruption.id);
      const { id: _id, ...answer } = alwaysAllow(interruption, { by: interruption.id });
      return answer;
    },
    effects: ({ paid, asked }) => [...[...paid].map(() => 'paid'), ...[...asked].map(() => 'asked')],
  });
  expect(effects).toEqual(['paid', 'paid', 'asked', 'asked']);
});
