import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { quickjs } from '@actoviq/sandbox-quickjs';
import { expect, it, onTestFinished } from 'vitest';

async function open(options) {
  const sandbox = quickjs(options);
  const engine = await sandbox.open();
  onTestFinished(() => sandbox.close(engine));
  return { engine, close: () => sandbox.close(engine) };
}

it.for([{ memoryMb: 8 }, { stackKb: 8192 }, { timeMs: Infinity }, { maxWorkers: 0 }, { idleMs: '1' }])(
  'refuses %o',
  (options) => {
    expect(() => quickjs(options)).toThrow(`${Object.keys(options)[0]} must be a whole number from`);
  },
);

it('cancels runs that are still in line', async () => {
  const { engine, close } = await open({ maxWorkers: 1, timeMs: 600_000 });
  const realms = [1, 2, 3].map(() => engine.createRealm());
  const codes = realms.map((realm) => realm.run(['for (;;);']).catch(({ code }) => code));
  realms[1].close();
  expect(await codes[1]).toBe('cancelled');
  await close();
  expect(await Promise.all(codes)).toEqual(Array(3).fill('cancelled'));
});

it('reports a worker that fails, and starts another', async () => {
  const { engine } = await open({ maxWorkers: 1, timeMs: 600_000 });
  const started = once(process, 'worker');
  const spinning = engine.createRealm().run(['for (;;);']);
  const [worker] = await started;
  worker.emit('error', new Error('Out of threads'));
  await expect(spinning).rejects.toMatchObject({ code: 'sandbox_failed' });
  expect(await engine.createRealm().run([`send('1')`])).toEqual(['1']);
});

it('does not blame a script for a host that stalls', async () => {
  const realm = (await open({ timeMs: 500 })).engine.createRealm();
  await realm.run(['']);
  await new Promise(setImmediate);
  const running = realm.run(['', `send('1')`]);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500);
  expect(await running).toEqual(['1']);
});

it('keeps to UTC, and holds the process only while a script runs, even if nothing is closed', async () => {
  const program = `import { quickjs } from '@actoviq/sandbox-quickjs';
    const realm = quickjs({ idleMs: 600_000 }).open().createRealm();
    await realm.run(['']);
    console.log(...(await realm.run(['', 'send(new Date(0).getHours())'])));`;
  const options = { cwd: import.meta.dirname, env: { ...process.env, TZ: 'Asia/Tokyo' }, timeout: 25_000 };
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], options);
  expect(stdout).toBe('0\n');
});

it('keeps a realm that comes straight back, though others are in line', async () => {
  const { engine } = await open({ maxWorkers: 1 });
  // A realm that was rebuilt would draw again.
  const pieces = ['const drawn = Math.random(); send(drawn)', 'send(drawn)'];
  const twice = async (realm) => new Set([...(await realm.run(pieces.slice(0, 1))), ...(await realm.run(pieces))]).size;
  expect(await Promise.all([1, 2, 3].map(() => twice(engine.createRealm())))).toEqual([1, 1, 1]);
});
