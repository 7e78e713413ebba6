import { isResult, type ModelRequest } from '@actoviq/core';
import type { ScriptedReply } from '@actoviq/testing';

const input = { orderId: '17' };

/** What the scripted model says. It goes by the conversation alone, as a real one does. */
export function supportScript({ items }: ModelRequest): ScriptedReply {
  switch (items.filter(isResult).length) {
    case 0:
      return { text: 'Sorry to hear that. Let me look at your order.', calls: [{ name: 'look_up_order', input }] };
    case 1:
      return { text: 'That is the glass teapot, for $42.00. I will refund it.', calls: [{ name: 'refund', input }] };
    default:
      return { text: 'Your $42.00 is on its way back to you.' };
  }
}
