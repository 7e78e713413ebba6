// The process that runs the agent. The demo starts it twice, and the two share only the database and the run's id.
import { createRuntime } from '@actoviq/core/runtime';
import { openai } from '@actoviq/provider-openai';
import { sqlite } from '@actoviq/store-sqlite';
import { supportAgent } from './agent.ts';
import { complain, narrate, say } from './narrator.ts';

const RUN_ID = 'ticket-1';
const REQUEST = 'My order 17 arrived broken. Could you refund it?';
/** Short, so that the wait for the dead process's lease is too. The default is 15 s. */
const LEASE_MS = 2000;

const [action, model = '', path = '', shopUrl = ''] = process.argv.slice(2);
const support = supportAgent(model, shopUrl);
const runtime = createRuntime({ providers: [openai()], store: sqlite({ path }), agents: [support], leaseMs: LEASE_MS });

async function start(): Promise<void> {
  say('runtime', `Process ${process.pid} starts run ${RUN_ID}.`);
  say('customer', REQUEST);
  const { status, interruptions } = await narrate(runtime.stream(support, REQUEST, { runId: RUN_ID }));
  if (status === 'completed') return;

  say('manager', 'Approved. (The demo plays the manager. A real one could take days.)');
  const decisions = interruptions.map(({ id }) => ({ id, decision: 'approve' as const, by: 'manager' }));
  await narrate(runtime.resume(RUN_ID, decisions));
}

async function resume(): Promise<void> {
  say('runtime', `Process ${process.pid} waits out the dead owner's lease, at most ${LEASE_MS / 1000} s.`);
  const { status } = await narrate(runtime.resume(RUN_ID));
  if (status !== 'completed') throw new Error('The run needs a person again.');
}

await (action === 'start' ? start() : resume()).catch(complain);
await runtime.close();
