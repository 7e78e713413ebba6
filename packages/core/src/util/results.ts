import type { CallItem, ResultItem } from '../contracts/item.ts';
import type { Json } from '../contracts/json.ts';

export function resultOf(call: CallItem, status: ResultItem['status'], output: Json): ResultItem {
  const type = call.type === 'tool-call' ? 'tool-result' : 'handoff-result';
  return { type, callId: call.callId, name: call.name, status, output };
}

export function textOfResult({ output, content }: ResultItem): string {
  if (content) return content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
  return typeof output === 'string' ? output : JSON.stringify(output);
}

const EDIT_NOTICE = '[A person changed the arguments to ';

/** The call still shows what the model asked for, so its result must say what really ran. */
export function withEditNotice(result: ResultItem): ResultItem {
  if (result.editedInput === undefined) return result;
  const shown = textOfResult(result);
  if (shown.startsWith(EDIT_NOTICE)) return result;
  const notice = { type: 'text', text: `${EDIT_NOTICE}${JSON.stringify(result.editedInput)}.]` } as const;
  return { ...result, content: [notice, ...(result.content ?? [{ type: 'text', text: shown }])] };
}
