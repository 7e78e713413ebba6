import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openShop } from './app/shop.ts';

/** Short enough to wait out, and long enough for a loaded machine. */
export const SHORT_LEASE_MS = 1000;

/** Starts the shop in a process of its own. `perform` resolves to its calls' outcomes, or to the signal that ended it. */
export async function spawnShop(options) {
  const child = fork(join(import.meta.dirname, 'app/main.ts'), [JSON.stringify(options)], { execArgv: [] });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
  });
  await once(child, 'message');
  return {
    child,
    async perform(...calls) {
      let outcomes;
      child.once('message', (message) => (outcomes = message)).send(calls);
      const [, signal] = await closed;
      return signal ?? outcomes;
    },
  };
}

/** Makes one call in a process that dies in `trap`, and resolves to the signal. */
export async function crash(path, trap, call) {
  return (await spawnShop({ path, trap, leaseMs: SHORT_LEASE_MS })).perform(call);
}

/** The shop in this process. */
export function localShop(options) {
  const shop = openShop(options);
  onTestFinished(() => shop.runtime.close());
  return shop;
}

export const approve = ({ interruptions }) => interruptions.map(({ id }) => ({ id, decision: 'approve' }));
