// The agent, as an app would write it. Nothing here knows that a crash is coming.
import { type Agent, defineAgent, defineTool } from '@actoviq/core';
import * as z from 'zod';
import type { Order, Refund } from './shop.ts';

export function supportAgent(model: string, shopUrl: string): Agent {
  async function shop<T>(path: string, init: RequestInit): Promise<T> {
    const response = await fetch(shopUrl + path, init);
    if (!response.ok) throw new Error(`The shop refused: ${await response.text()}`);
    return (await response.json()) as T;
  }

  const lookUpOrder = defineTool({
    name: 'look_up_order',
    description: 'Look up an order by its number.',
    input: z.object({ orderId: z.string() }),
    effect: 'read',
    execute: ({ orderId }, { signal }) => shop<Order>(`/orders?id=${encodeURIComponent(orderId)}`, { signal }),
  });

  const refund = defineTool({
    name: 'refund',
    description: 'Refund an order in full.',
    input: z.object({ orderId: z.string() }),
    effect: 'side-effect',
    requiresApproval: true,
    execute: ({ orderId }, { operationId, signal }) =>
      shop<Refund>('/refunds', { method: 'POST', body: JSON.stringify({ orderId, reference: operationId }), signal }),
    // Asked in place of a second attempt, when the first has no recorded outcome.
    async reconcile(_input, { operationId, signal }) {
      const [found] = await shop<Refund[]>(`/refunds?reference=${encodeURIComponent(operationId)}`, { signal });
      return found ? { status: 'committed', output: found } : { status: 'not-started' };
    },
  });

  return defineAgent({
    id: 'support',
    model,
    instructions:
      'You are the support agent of a shop. Look the order up, and if it arrived damaged, refund it without asking ' +
      'anything further. Say in one short sentence what you are doing at each step.',
    tools: [lookUpOrder, refund],
  });
}
