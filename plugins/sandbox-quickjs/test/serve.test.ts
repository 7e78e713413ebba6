// Coverage is not collected in workers, so what they run is also tested on this thread.
import { on } from 'node:events';
import { MessageChannel } from 'node:worker_threads';
import { expect, it, onTestFinished } from 'vitest';
import { serve } from '../src/serve.ts';

const limits = { memoryMb: 16, stackKb: 64, timeMs: 20_000, outputChars: 10 };

function connect(changes = {}) {
  const { port1: host, port2: worker } = new MessageChannel();
  onTestFinished(() => host.close());
  void serve(worker, { ...limits, ...changes });
  const replies = on(host, 'message');
  const next = async () => (await replies.next()).value[0];
  return async (pieces, isFresh = true) => {
    host.postMessage({ isFresh, pieces });
    const reply = await next();
    return reply.type === 'ready' ? next() : reply;
  };
}

const run = (pieces, changes = {}) => connect(changes)(pieces);

it('keeps a realm until it is asked for a fresh one', async () => {
  const ask = connect();
  await ask(['var mark = 1']);
  expect((await ask(['send(typeof mark)'], false)).sent).toEqual(['number']);
  expect((await ask(['send(typeof mark)'])).sent).toEqual(['undefined']);
});

it('gives what the last piece sent', async () => {
  expect(await run([`send('1')`, `Promise.resolve('2').then(send)`])).toMatchObject({ type: 'done', sent: ['2'] });
});

it('stops at the first piece that throws, and cuts its message', async () => {
  expect(await run([`throw 'x'.repeat(1e5)`, 'for (;;);'])).toEqual({ type: 'threw', message: 'x'.repeat(2000) });
});

it.for([
  ['memory', 'try { new Uint8Array(2 ** 24) } catch {}', {}],
  ['stack', '(function deeper() { deeper() })()', {}],
  ['stack', `JSON.parse('['.repeat(1e6))`, { stackKb: 4096 }],
  ['time', 'Promise.resolve().then(() => { for (;;); })', { timeMs: 20 }],
  ['time', 'throw { toString() { for (;;); } }', { timeMs: 20 }],
  ['output', `for (;;) send('')`, {}],
])('meets its %s limit in %s', async ([limit, piece, changes]) => {
  expect(await run([piece], changes)).toEqual({ type: 'exceeded', limit });
});
