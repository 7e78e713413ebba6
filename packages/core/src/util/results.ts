import type { CallItem, ResultItem } from '../contracts/item.ts';
import type { Json } from '../contracts/json.ts';

export function resultOf(call: CallItem, status: ResultItem['status'], output: Json): ResultItem {
  const type = call.type === 'tool-call' ? 'tool-result' : 'handoff-result';
  return { type, callId: call.callId, name: call.name, status, output };
}
