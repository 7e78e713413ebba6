// Opens the shop, says so, waits for a task from its parent, and answers with how each of the task's calls ended.
import { once } from 'node:events';
import { openShop } from './shop.ts';

const shop = openShop(JSON.parse(process.argv[2]));
const { runtime } = shop;
process.send('ready');
const [calls] = await once(process, 'message');

const outcomes = await Promise.all(
  calls.map(({ input, resume, decisions, options }) =>
    (resume ? runtime.resume(resume, decisions).result : runtime.run(shop.clerk, input, options)).then(
      ({ status, output }) => ({ status, output }),
      ({ code, message }) => ({ code, message }),
    ),
  ),
);
await runtime.close();
process.send(outcomes, () => process.disconnect());
