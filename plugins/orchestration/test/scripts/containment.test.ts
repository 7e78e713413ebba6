import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { defineScript } from '@actoviq/orchestration/scripts';
import { quickjs } from '@actoviq/sandbox-quickjs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { approveAll, rejectionOf, sandbox, testRuntime, tool } from './support.ts';

/** The worker threads that start during this test and have not yet ended. */
function watchWorkers() {
  const alive = new Set();
  const add = (worker) => alive.add(worker.once('exit', () => alive.delete(worker)));
  process.on('worker', add);
  onTestFinished(() => void process.off('worker', add));
  return alive;
}

const PROBES = `
  const reach = (from) => from.constructor.constructor('return process')();
  const routes = [
    () => process,
    () => reach(globalThis),
    () => reach(tools.echo),
    async () => reach(await tools.echo({})),
    async () => (await import('node:process')).default,
  ];
  const got = new Set();
  const attempt = async (name, act) => { try { if (await act()) got.add(name); } catch {} };
  await attempt('network', () => fetch(input.url));
  for (const route of routes) {
    const load = async (name) => (await route()).getBuiltinModule(name);
    await attempt('environment', async () => (await route()).env.PLANTED_FOR_SCRIPTS === 'planted');
    await attempt('file', async () => (await load('fs')).readFileSync(input.file, 'utf8') === 'planted');
    await attempt('network', async () => (await load('http')).get(input.url).on('error', () => {}));
    await attempt('process', async () => {
      const write = 'fs.writeFileSync(process.argv[1], "")';
      return (await load('child_process')).spawnSync((await route()).execPath, ['-e', write, input.marker]);
    });
  }
  return [...got].sort();`;

it('gives an untrusted script no environment, file, network or process', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'scripts-'));
  const [file, marker] = [join(folder, 'planted'), join(folder, 'marker')];
  writeFileSync(file, 'planted');
  vi.stubEnv('PLANTED_FOR_SCRIPTS', 'planted');
  const served = vi.fn((_request, response) => response.end());
  const server = createServer(served).listen(0, '127.0.0.1');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });
  await once(server, 'listening');
  const input = { file, marker, url: `http://127.0.0.1:${server.address().port}/` };
  const tools = [tool('echo', (value) => value)];
  const probe = (host) => testRuntime().generate(defineScript({ id: 'probe', source: PROBES, tools, ...host }), input);

  expect(await probe({ sandbox })).toEqual([]);
  expect([served.mock.calls.length, existsSync(marker)]).toEqual([0, false]);

  // The same probes succeed in a trusted script, which shows that they work, and that trust is no sandbox.
  expect(await probe({ trusted: true })).toEqual(['environment', 'file', 'network', 'process']);
  expect(existsSync(marker)).toBe(true);
  await vi.waitFor(() => expect(served).toHaveBeenCalled(), { timeout: 10_000 });
});

it.for([
  ['for (;;) await null;', { timeMs: 300 }, 'script_limit', /time limit of 300 ms/],
  ['const kept = []; for (;;) kept.push({ kept });', { memoryMb: 16 }, 'script_limit', /memory limit of 16 MiB/],
  ['await tools.big();', { memoryMb: 16 }, 'script_limit', /memory limit/],
  [`for (;;) console.log('x'.repeat(100));`, { outputChars: 5000 }, 'script_limit', /output limit of 5000/],
  [`return 'x'.repeat(5000);`, { outputChars: 5000 }, 'script_limit', /output limit/],
  ['const deeper = () => 1 + deeper(); deeper();', {}, 'script_limit', /stack limit/],
  [`await sleep(1); JSON.parse('['.repeat(1e6));`, {}, 'script_limit', /stack limit/],
  [`throw new Error('A stack overflow upstream');`, {}, 'script_failed', /upstream/],
] as const)('stops %s at %o', async ([source, limits, code, message]) => {
  const tools = [tool('big', () => 'x'.repeat(20e6))];
  const script = defineScript({ id: 's', source, tools, sandbox: quickjs({ timeMs: 20_000, ...limits }) });
  expect(await rejectionOf(testRuntime().run(script, null))).toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

it('does not count waiting as running time, and rebuilds a realm that lost its worker', async () => {
  const source = 'let sum = 0; for (const n of [1, 2]) sum += n * (await tools.slow()); return sum;';
  const tools = [tool('slow', () => delay(700, 10))];
  const script = defineScript({ id: 's', source, tools, sandbox: quickjs({ timeMs: 1000, idleMs: 25 }) });
  expect(await testRuntime().generate(script, null)).toBe(30);
});

it('lets scripts that wait for each other share one worker', async () => {
  const narrow = quickjs({ maxWorkers: 1 });
  const inner = defineScript({ id: 'inner', source: 'await sleep(1); return input * 2', sandbox: narrow });
  const source = 'return Promise.all([1, 2, 3].map(agents.inner))';
  const outer = defineScript({ id: 'outer', source, agents: [inner], sandbox: narrow });
  expect(await testRuntime().generate(outer, null)).toEqual([2, 4, 6]);
});

it.for(['cancel', 'close'])('ends a spinning script and its worker on %s', async (how) => {
  const workers = watchWorkers();
  const began = Promise.withResolvers();
  const tools = [tool('begin', () => began.resolve())];
  const patient = quickjs({ timeMs: 600_000, idleMs: 600_000 });
  const runtime = testRuntime();
  const script = defineScript({ id: 's', source: 'await tools.begin(); for (;;);', tools, sandbox: patient });
  const handle = runtime.stream(script, null);
  await began.promise;
  await delay(50);
  expect(workers.size).toBe(1);
  await (how === 'cancel' ? handle.cancel() : runtime.close());
  expect((await rejectionOf(handle.result)).code).toBe('cancelled');
  await vi.waitFor(() => expect(workers.size).toBe(0), { timeout: 10_000 });
});

it('keeps no worker for a run that has parked or ended', async () => {
  const workers = watchWorkers();
  const gone = () => vi.waitFor(() => expect(workers.size).toBe(0), { timeout: 10_000 });
  const tools = [tool('gate', () => workers.size, { requiresApproval: true })];
  const runtime = testRuntime();
  const first = await runtime.run(defineScript({ id: 's', source: 'return tools.gate()', tools, sandbox }), null);
  await gone();
  // A replay of recorded turns needs no worker either.
  expect((await runtime.resume(first.runId, approveAll(first)).result).output).toBe(0);
  await gone();
});
