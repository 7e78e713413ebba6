import { type Item, type SessionStore, textMessage } from '@actoviq/core';
import { createRuntime, type Runtime } from '@actoviq/core/runtime';
import { echoInput } from '../actoviq/echo-input.ts';
import { scriptedAgent } from '../actoviq/scripted-agent.ts';
import { check, DELTA, Script } from '../sample/script.ts';
import type { Trial, TrialSetup } from './trial.ts';

const SESSION = 'long';
const APPENDS = 1000;
/** Work on a whole session is repeated until it has covered this many items, at either size. */
const ITEMS_COVERED = 500_000;

const itemAt = (position: number): Item =>
  textMessage(position % 2 === 0 ? 'user' : 'assistant', `Message ${position}. `.padEnd(200, DELTA));

async function fillSession({ store, size }: TrialSetup): Promise<SessionStore> {
  const { sessions } = (await store.open()).tenant('default');
  const items = Array.from({ length: size }, (_, position) => itemAt(position));
  await sessions.append(SESSION, items, 0);
  return sessions;
}

function onWholeSession(work: (runtime: Runtime, size: number) => Promise<void>): Trial {
  return async (setup) => {
    await fillSession(setup);
    const runtime = createRuntime({ store: setup.store });
    check('Items stored', (await runtime.sessions.get(SESSION)).revision, setup.size);
    return async () => {
      for (let covered = 0; covered < ITEMS_COVERED; covered += setup.size) await work(runtime, setup.size);
      return { units: ITEMS_COVERED };
    };
  };
}

export const append: Trial = async (setup) => {
  const sessions = await fillSession(setup);
  return async () => {
    const end = setup.size + APPENDS;
    for (let at = setup.size; at < end; at++)
      check('Revision', await sessions.append(SESSION, [itemAt(at)], at), at + 1);
    return { units: APPENDS };
  };
};

export const load = onWholeSession(async ({ sessions }, size) => {
  check('Items loaded', (await sessions.read(SESSION)).length, size);
});

export const fork = onWholeSession(async ({ sessions }, size) => {
  check('Items forked', (await sessions.get(await sessions.fork(SESSION))).revision, size);
});

export const send = onWholeSession(async (runtime) => {
  const agent = scriptedAgent(new Script({ turns: 0, deltas: 1 }), echoInput);
  check('The answer', await runtime.generate(agent, 'And now?', { sessionId: SESSION }), DELTA);
});
