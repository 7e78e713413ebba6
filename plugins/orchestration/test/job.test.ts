import { memoryStore } from '@actoviq/core/runtime';
import { defineJob, graph } from '@actoviq/orchestration';
import { virtualClock } from '@actoviq/testing';
import { describe, expect, it, vi } from 'vitest';
import { decideAll, fail, quickly, rejectionOf, testRuntime, tool } from './support.ts';

/** A runner that supports everything, logs its calls, and reports `states` in turn. */
function logged(states, changes = {}) {
  const log = [];
  const note = (name, value?) => (given) => (log.push(`${name} ${given}`), value);
  const job = defineJob({
    id: 'build',
    pollMs: 1,
    prepare: note('prepare'),
    start: note('start', 'h1'),
    observe: () => states.shift() ?? { status: 'running' },
    cancel: note('cancel'),
    compensate: note('compensate'),
    finalize: note('finalize'),
    ...changes,
  });
  return { job, log };
}

const succeeded = { status: 'succeeded', output: 'app' };
const cutOff = () => fail('socket hang up');
const durableStore = () => ({ ...memoryStore(), durable: true });

describe('an external job', () => {
  it('is prepared, started, watched and finalized, and is compensated if its graph then fails', async () => {
    const { job, log } = logged([{ status: 'running' }, succeeded]);
    const built = graph({ id: 'g' })
      .job('build', job)
      .tool(
        'test',
        tool('test', () => fail()),
        { after: ['build'] },
      )
      .build();
    expect(built.ir.nodes[0].target.supports).toEqual([
      'prepare',
      'start',
      'observe',
      'cancel',
      'compensate',
      'finalize',
    ]);
    await rejectionOf(testRuntime().run(built, 'src'));
    expect(log).toEqual(['prepare src', 'start src', 'finalize h1', 'compensate app']);
  });

  it('holds no lease or slot while it waits, and is cancelled with its run', async () => {
    const { job, log } = logged([], { pollMs: 60_000 });
    const built = graph({ id: 'g' }).job('build', job).build();
    const runtime = testRuntime({ maxConcurrentRuns: 1 });
    const handle = runtime.stream(built, 'src');
    await vi.waitFor(async () => expect(await runtime.runs.list({ status: 'waiting' })).toHaveLength(2));
    expect(await runtime.generate(logged([succeeded]).job, 'other')).toBe('app');
    await runtime.runs.cancel(handle.runId);
    await rejectionOf(handle.result);
    await vi.waitFor(() => expect(log.slice(2)).toEqual(['cancel h1', 'finalize h1']));
  });

  it('is cancelled from a process that has only its definition', async () => {
    const { job, log } = logged([], { observe: undefined });
    const store = memoryStore();
    const { runId } = await testRuntime({ store }).run(graph({ id: 'g' }).job('build', job).build(), 'src');
    await testRuntime({ store, agents: [job] }).runs.cancel(runId);
    expect(log.slice(2)).toEqual(['cancel h1', 'finalize h1']);
  });

  it("is cancelled at its node's timeout", async () => {
    const { job, log } = logged([]);
    const error = await rejectionOf(
      testRuntime().run(graph({ id: 'g' }).job('build', job, { timeoutMs: 500 }).build(), 'src'),
    );
    expect([error.code, log.slice(2)]).toEqual(['run_timeout', ['cancel h1', 'finalize h1']]);
  });

  it('is looked for and cancelled if its run ends while it is starting', async () => {
    const start = vi.fn(() => new Promise(() => {}));
    const { job, log } = logged([], { start, attach: () => 'h2' });
    const handle = testRuntime().stream(job, 'src');
    await vi.waitFor(() => expect(start).toHaveBeenCalled());
    await handle.cancel();
    expect(log.slice(1)).toEqual(['cancel h2', 'finalize h2']);
  });

  it.each([
    [true, ['start src', 'start src']],
    [false, ['start src']],
  ])('is retried after a failure only if its runner allows it (%s)', async (retryable, starts) => {
    const { job, log } = logged([{ status: 'failed', reason: 'Evicted', retryable }, succeeded]);
    const built = graph({ id: 'g' }).job('build', job, { retry: quickly, onFailure: 'collect' }).build();
    const { failures } = await testRuntime().generate(built, 'src');
    expect([log.filter((line) => /start|cancel/.test(line)), failures.build?.code]).toEqual([
      starts,
      retryable ? undefined : 'job_failed',
    ]);
  });

  it.each([
    ['nothing to ask', {}],
    ['an attach that finds nothing', { attach: () => undefined }],
    ['a reconcile that does not know', { reconcile: () => ({ status: 'unknown' }) }],
  ])('with %s, leaves an uncertain start to a person', async (_what, abilities) => {
    const start = vi.fn(cutOff);
    const { job, log } = logged([succeeded], { start, ...abilities });
    const store = durableStore();
    const first = await testRuntime({ store }).run(job, 'src');
    const runtime = testRuntime({ store, agents: [job] });
    expect((await runtime.resume(first.runId).result).interruptions).toMatchObject([
      { kind: 'unknown-effect', name: 'build' },
    ]);
    await runtime.resume(first.runId, decideAll(first, { decision: 'committed', output: 'h9' })).result;
    expect([start.mock.calls.length, log.at(-1)]).toEqual([1, 'finalize h9']);
  });

  it('is undone if its run is cancelled after it has succeeded', async () => {
    const finalize = vi.fn().mockImplementationOnce(() => new Promise(() => {}));
    const { job, log } = logged([succeeded], { finalize });
    const handle = testRuntime().stream(job, 'src');
    await vi.waitFor(() => expect(finalize).toHaveBeenCalled());
    await handle.cancel();
    expect([log.slice(2), finalize.mock.calls.length]).toEqual([['compensate app'], 2]);
  });

  it('keeps its result when finalize keeps failing', async () => {
    const [clock, onDiagnostic] = [virtualClock(), vi.fn()];
    const result = testRuntime({ clock, onDiagnostic }).generate(
      logged([succeeded], { finalize: () => fail() }).job,
      'src',
    );
    await clock.advance(600_000);
    expect(await result).toBe('app');
    expect(onDiagnostic.mock.calls).toMatchObject([[{ code: 'finalize_failed' }]]);
  });

  it('without observe, waits to be told', async () => {
    const runtime = testRuntime();
    const { runId } = await runtime.run(defineJob({ id: 'build', start: () => 'h1' }), 'src');
    await runtime.runs.send(runId, 'job.ended', succeeded);
    expect((await runtime.resume(runId).result).output).toBe('app');
  });

  it('without start, follows a job that exists', async () => {
    const { job } = logged([succeeded], {
      start: undefined,
      attach: (input) => (input === 'known' ? 'h1' : undefined),
    });
    expect(await testRuntime().generate(job, 'known')).toBe('app');
    expect((await rejectionOf(testRuntime().run(job, 'other'))).code).toBe('job_missing');
  });

  it('refuses a runner or a status that makes no sense', async () => {
    expect(() => defineJob({ id: 'build' })).toThrow('needs start or attach');
    expect(() => logged([], { poll: () => {} })).toThrow('has no option "poll"');
    await expect(testRuntime().run(logged([{ status: 'done' }]).job, 'src')).rejects.toThrow(
      'must be running, succeeded or failed',
    );
  });
});
