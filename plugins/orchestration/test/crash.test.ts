import { setTimeout as delay } from 'node:timers/promises';
import { textOf } from '@actoviq/core';
import {
  asTool,
  backgroundAgents,
  defineJob,
  executorWithReviewer,
  graph,
  panel,
  router,
  spawn,
  supervisor,
  withoutTools,
} from '@actoviq/orchestration';
import { crashTest, scriptedModel } from '@actoviq/testing';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import {
  agent,
  effectIn,
  effectTool,
  fail,
  lastText,
  quickly,
  read,
  relay,
  resultsOf,
  tool,
  workflow,
} from './support.ts';

/** Kills the run at every point. Resolves only if the outcome and the effects are always the same. */
async function survives(make, options = {}) {
  const report = await crashTest({
    world: () => [],
    agent: make,
    input: 'Go',
    // An operation that is inside the store when its process dies never returns, and is waited for this long.
    patienceMs: 1000,
    effects: (world) => world.map(({ name }) => name),
    decide: ({ kind }) => (kind === 'approval' ? { decision: 'approve' } : undefined),
    ...options,
  });
  expect(report.points.length).toBeGreaterThan(5);
  return { ...report.outcome, effects: report.effects.map(String).toSorted() };
}

const worker = (world, id, options = {}) =>
  agent(id, relay(`${id}-act`), { tools: [effectTool(world, `${id}-act`, options)] });

function step(flow, world, name, method = 'step') {
  const { run, reconcile } = effectIn(world, name);
  return flow[method](name, run, { reconcile });
}

function job(world, abilities) {
  const started = (runId) => world.some((mark) => mark.runId === runId);
  const all = {
    attach: (_input, { runId }) => (started(runId) ? runId : undefined),
    reconcile: (_input, { runId }) =>
      started(runId) ? { status: 'committed', output: runId } : { status: 'not-started' },
  };
  return defineJob({
    id: 'job',
    start: (_input, { runId }) => (world.push({ name: 'job', runId }), runId),
    observe: () =>
      (world.looks = (world.looks ?? 0) + 1) < 2 ? { status: 'running' } : { status: 'succeeded', output: 'built' },
    ...Object.fromEntries(abilities.map((name) => [name, all[name]])),
  });
}

describe('every crash point of', { timeout: 120_000 }, () => {
  it('a sub-agent that needs approval', async () => {
    const make = (world) =>
      agent('lead', relay('a'), { tools: [asTool(worker(world, 'a', { requiresApproval: true }))] });
    expect(await survives(make)).toMatchObject({ effects: ['a-act'], output: 'ok: ok: a-act' });
  });

  it('a filtered handoff', async () => {
    const make = (world) =>
      agent('lead', relay('transfer_to_a', {}), { handoffs: [{ agent: worker(world, 'a'), filter: withoutTools }] });
    expect(await survives(make)).toMatchObject({ effects: ['a-act'], output: 'ok: a-act' });
  });

  it('a spawn that is messaged and awaited', async () => {
    const childOf = (world) =>
      workflow((_input, flow) => flow.event('go').then((name) => step(flow, world, name)), { id: 'child' });
    const make = (world) =>
      workflow(async (_input, { ctx }) => {
        const child = await spawn(ctx, 'spawn', childOf(world), null);
        await child.send('send', 'go', 'dig');
        return child.wait('wait');
      });
    expect(await survives(make, { runtime: (world) => ({ agents: [childOf(world)] }) })).toMatchObject({
      effects: ['dig'],
      output: 'dig',
    });
  });

  it('a background agent, whose notice is heard once', async () => {
    const backgroundOf = (world) => backgroundAgents({ agents: [worker(world, 'a')] });
    const script = (request) => {
      const heard = textOf(request.items).split('[Notice').length - 1;
      const called = resultsOf(request).map(({ name }) => name);
      if (called.length === 0) return { calls: [{ name: 'spawn_agent', input: { agent: 'a', task: 'Go' } }] };
      return heard > called.length - 1 ? { calls: [{ name: 'thank' }] } : 'Ok';
    };
    const make = (world) =>
      agent('lead', script, { tools: [...backgroundOf(world).tools, effectTool(world, 'thank')] });
    expect(
      await survives(make, {
        history: [],
        runtime: (world) => ({ agents: backgroundOf(world).programs }),
        // Whether the notice finds the lead busy or idle depends on the crash.
        compare: ({ session }) => textOf(session).split('[Notice').length,
      }),
    ).toMatchObject({ effects: ['a-act', 'thank'] });
  });

  it('a workflow', async () => {
    const make = (world) =>
      workflow(async (_input, flow) => {
        await step(flow, world, 'first');
        await flow.sleep('nap', 86_400_000);
        await flow.approve('ok');
        return flow.pipeline(
          'line',
          ['x', 'y'],
          [(name, one) => step(one, world, name), (name, one) => one.run('agent', worker(world, name), 'Go')],
        );
      });
    expect(await survives(make)).toMatchObject({
      effects: ['first', 'x', 'x-act', 'y', 'y-act'],
      output: ['ok: x-act', 'ok: y-act'],
    });
  });

  it('a workflow that fails fast and compensates', async () => {
    const make = (world) =>
      workflow(async (_input, flow) => {
        await flow.map('book', ['car', 'hotel'], async (name, one) => {
          await step(one, world, name);
          step(one, world, `undo-${name}`, 'compensate');
        });
        await flow.parallel('pay', {
          wait: (one) => one.event('never'),
          pay: (one) => one.step('pay', () => fail(), read),
        });
      });
    expect(await survives(make, { failsWith: 'operation_failed' })).toMatchObject({
      effects: ['car', 'hotel', 'undo-car', 'undo-hotel'],
    });
  });

  it.each([
    ['step', 'reconcile'],
    ['step', 'a person'],
    ['tool', 'reconcile'],
    ['tool', 'a person'],
  ])('a %s in flight when its sibling fails, which %s settles, and is compensated', async (kind, by) => {
    const make = (world) => {
      const { run, reconcile: find } = effectIn(world, 'book');
      const reconcile = by === 'reconcile' ? find : undefined;
      const slowly = (context) => delay(30, run(context));
      const book = tool('book', (_input, context) => slowly(context), {
        reconcile: reconcile && ((_input, context) => reconcile(context)),
      });
      return workflow((_input, flow) =>
        flow.parallel('trip', {
          async book(one) {
            await (kind === 'step' ? one.step('book', slowly, { reconcile }) : one.tool('book', book, {}));
            step(one, world, 'undo', 'compensate');
          },
          pay: (one) => one.step('pay', () => delay(5).then(() => fail()), read),
        }),
      );
    };
    const decide = (_interruption, world) => ({ decision: world.length > 0 ? 'committed' : 'not-started' });
    expect(await survives(make, { failsWith: 'operation_failed', decide })).toMatchObject({
      effects: ['book', 'undo'],
    });
  });

  it('a child that is not retried, since it has written', async () => {
    const make = (world) => {
      const child = workflow((_input, flow) => step(flow, world, 'send').then(() => fail()), { id: 'child' });
      return workflow((_input, flow) => flow.run('child', child, null, { retry: quickly }));
    };
    expect(await survives(make, { failsWith: 'program_failed' })).toMatchObject({ effects: ['send'] });
  });

  it('a graph', async () => {
    const make = (world) =>
      graph({ id: 'graph' })
        .tool('a', effectTool(world, 'a'), { domains: ['d'], loop: { max: 2 } })
        .tool('b', effectTool(world, 'b'), { domains: ['d'], approval: true })
        .tool(
          'flaky',
          tool('flaky', (_input, { attempt }) => (attempt < 2 ? fail() : 'up'), read),
          { retry: quickly },
        )
        .agent('c', worker(world, 'c'), { after: ['a', 'b'], reduce: 'list' })
        .job('job', job(world, ['reconcile']), { after: ['c', 'flaky'] })
        .build();
    expect(await survives(make)).toMatchObject({
      effects: ['a', 'a', 'b', 'c-act', 'job'],
      output: { results: { job: 'built' } },
    });
  });

  it.each([[[]], [['attach']], [['reconcile']]])('a job whose runner has %j', async (abilities) => {
    const decide = ({ runId }, world) =>
      world.length > 0 ? { decision: 'committed', output: runId } : { decision: 'not-started' };
    expect(await survives((world) => job(world, abilities), { decide })).toMatchObject({
      effects: ['job'],
      output: 'built',
    });
  });

  it('a panel', async () => {
    const make = (world) =>
      panel({ id: 'panel', members: [worker(world, 'a'), worker(world, 'b')], chair: agent('chair', lastText) });
    expect(await survives(make)).toMatchObject({ effects: ['a-act', 'b-act'] });
  });

  it('an executor with a reviewer', async () => {
    const output = z.object({ approved: z.boolean(), feedback: z.string() });
    const reviewer = agent('reviewer', '{"approved":false,"feedback":"More"}', { output });
    expect(
      await survives((world) =>
        executorWithReviewer({ id: 'pair', executor: worker(world, 'a'), reviewer, maxRounds: 2 }),
      ),
    ).toMatchObject({ effects: ['a-act', 'a-act'] });
  });

  it('a router', async () => {
    const make = (world) =>
      router({
        id: 'router',
        model: scriptedModel(() => '{"route":"b"}'),
        routes: [worker(world, 'a'), worker(world, 'b')],
      });
    expect(await survives(make)).toMatchObject({ effects: ['b-act'] });
  });

  it('a supervisor', async () => {
    const calls = ['a', 'b'].map((name) => ({ name, input: { task: 'Go' } }));
    const model = scriptedModel((request) => (resultsOf(request).length > 0 ? 'Done' : { calls }));
    expect(
      await survives((world) => supervisor({ id: 'lead', model, workers: [worker(world, 'a'), worker(world, 'b')] })),
    ).toMatchObject({ effects: ['a-act', 'b-act'] });
  });
});
