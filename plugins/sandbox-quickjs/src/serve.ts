import { on } from 'node:events';
import type { MessagePort } from 'node:worker_threads';
import { compileQuickJs, Machine } from './machine.ts';
import type { Limits, Reply, Request } from './protocol.ts';

/** Answers the host's requests, one at a time, for as long as the thread lives. */
export async function serve(port: MessagePort, limits: Limits): Promise<void> {
  const quickJs = compileQuickJs();
  const reply = (message: Reply): void => port.postMessage(message);
  let machine: Machine | undefined;
  for await (const [{ isFresh, pieces }] of on(port, 'message') as AsyncIterable<[Request]>) {
    if (isFresh || !machine) {
      machine = await Machine.create(quickJs, limits);
      reply({ type: 'ready' });
    }
    reply(machine.run(pieces));
  }
}
