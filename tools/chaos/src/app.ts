import { setTimeout as sleep } from 'node:timers/promises';
import { type Agent, defineAgent, defineTool, jsonSchema, type ModelRequest, textOf, type Tool } from '@actoviq/core';
import { createRuntime, type Runtime } from '@actoviq/core/runtime';
import { sqlite } from '@actoviq/store-sqlite';
import { scriptedModel, type ScriptedReply } from '@actoviq/testing';
import type { Random } from './random.ts';
import type { World } from './world.ts';

export const LEASE_MS = 600;
export const TOOL_TIMEOUT_MS = 600;
export const SETTLE_MS = 300;

/** What a job may do in one turn. `+` joins parallel calls. */
const TURNS = ['pay', 'pay+pay+pay', 'fax', 'refund', 'refund+pay', 'delegate', 'delegate+pay', 'dispatch'];

/** Each call names its effect, by the job and its place in it. So a repeat shows whatever ids the kernel gave it. */
export interface Call {
  readonly effect: string;
}

const input = jsonSchema<Call>({ type: 'object' }, (value) => ({ value: value as Call }));

/** A job's message is its script, so that the model gives the same answers in any process. */
export function jobMessage(job: string, { below, pick }: Random): string {
  return ['job', job, ...Array.from({ length: 1 + below(3) }, () => pick(TURNS))].join(' ');
}

function reply({ items }: ModelRequest): ScriptedReply {
  const start = items.findLastIndex((item) => textOf([item]).startsWith('job '));
  const [, job, ...turns] = textOf(items.slice(start, start + 1)).split(' ');
  const turn = items.slice(start).filter((item) => textOf([item]) === 'Working.').length;
  const calls = turns[turn]?.split('+').map((name, at) => {
    const effect = `${job}.${turn}.${at}`;
    return { name, callId: effect, input: { effect } };
  });
  return calls ? { text: 'Working.', calls } : { text: 'Done.' };
}

export interface App {
  readonly runtime: Runtime;
  readonly clerk: Agent;
}

/** With `misdeclare`, payments claim to be safe to repeat, which the checker must then expose. */
export function createApp(world: World, { below }: Random, misdeclare = false): App {
  const effectTool = (name: string, fields: Partial<Tool<unknown, Call, string>> = {}): Tool<unknown, Call, string> =>
    defineTool({
      name,
      description: 'Has an effect.',
      input,
      timeoutMs: TOOL_TIMEOUT_MS,
      concurrencyKey: ({ effect }) => effect,
      async execute({ effect }) {
        const sentAt = Date.now();
        await sleep(below(15));
        // `settleMs` rests on a request not landing long after its deadline, even from a process that has stalled.
        if (Date.now() - sentAt > TOOL_TIMEOUT_MS) throw new Error('The request expired on its way.');
        world.perform(effect);
        await sleep(below(15));
        return 'done';
      },
      reconcile: ({ effect }) =>
        world.has('effect', effect) ? { status: 'committed', output: 'found' } : { status: 'not-started' },
      ...fields,
    });

  const model = scriptedModel((request) => sleep(below(10), reply(request)));
  const effects = [
    effectTool('pay', misdeclare ? { effect: 'idempotent-write' } : {}),
    effectTool('fax', { reconcile: undefined }),
    effectTool('refund', { requiresApproval: true }),
  ];
  const helper = defineAgent({ id: 'helper', model, tools: effects });
  const delegate = defineTool({
    name: 'delegate',
    description: 'Waits for a child.',
    input,
    effect: 'composite',
    execute: ({ effect }, { ctx }) => ctx.child('child', helper, `job ${effect} pay refund`),
  });
  const dispatch = defineTool({
    name: 'dispatch',
    description: 'Starts a child, and goes on.',
    input,
    effect: 'composite',
    execute: ({ effect }, { ctx }) => ctx.child('child', helper, `job ${effect} pay+pay`, { detached: true }),
  });
  const clerk = defineAgent({
    id: 'clerk',
    model,
    tools: [...effects, delegate, dispatch],
    limits: { maxTurns: 1000 },
  });

  const runtime = createRuntime({
    store: sqlite({ path: world.database }),
    agents: [clerk, helper],
    leaseMs: LEASE_MS,
    settleMs: SETTLE_MS,
    // Kills degrade things all the time. The checker judges what comes of it.
    onDiagnostic() {},
  });
  return { runtime, clerk };
}
