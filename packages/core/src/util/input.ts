import {
  type AgentInput,
  type InputItem,
  type InputPart,
  type Item,
  type Part,
  textMessage,
} from '../contracts/item.ts';
import { ActoviqError } from '../errors.ts';
import { isList, toBase64, toJson } from './json.ts';

const PART_FIELDS = new Map([
  ['text', 'text'],
  ['image', 'mediaType'],
  ['audio', 'mediaType'],
  ['document', 'mediaType'],
  ['artifact', 'artifactId'],
]);
const ITEM_FIELDS = new Map([
  ['message', ['role']],
  ['tool-call', ['callId', 'name', 'arguments']],
  ['handoff-call', ['callId', 'name', 'arguments']],
  ['tool-result', ['callId', 'name', 'status']],
  ['handoff-result', ['callId', 'name', 'status']],
  ['reasoning', ['text']],
  ['refusal', ['text']],
  ['error', ['message']],
  ['provider', []],
]);

function refuse(what: string, problem: string): never {
  throw new ActoviqError('invalid_input', `${what} ${problem}.`);
}

function demandText(owner: { type: string }, field: string, what: string): void {
  if (typeof (owner as Record<string, unknown>)[field] !== 'string') {
    refuse(what, `has a ${owner.type} whose ${field} is not a string`);
  }
}

export function toParts(parts: readonly InputPart[], what: string): Part[] {
  if (!isList(parts)) refuse(what, 'has content that is not a list of parts');
  return parts.map((part) => {
    const field = PART_FIELDS.get(part?.type) ?? refuse(what, `has a part of unknown type "${part?.type}"`);
    demandText(part, field, what);
    if ('data' in part && part.data instanceof Uint8Array) part = { ...part, data: toBase64(part.data) };
    else if ('mediaType' in part && part.type !== 'artifact') demandText(part, part.data ? 'data' : 'url', what);
    return toJson(part, what) as unknown as Part;
  });
}

/** Checks and copies items that come from outside the kernel. */
export function toItems(items: readonly InputItem[], what: string): Item[] {
  if (!isList(items)) refuse(what, 'must be text, a list of parts or a list of items');
  return items.map((item) => {
    const fields =
      ITEM_FIELDS.get(item?.type) ??
      refuse(what, `has an item of unknown type "${item?.type}". Make messages with textMessage()`);
    for (const field of fields) demandText(item, field, what);
    if (item.type === 'message') {
      if (!/^(system|user|assistant)$/.test(item.role)) refuse(what, `has a message of unknown role "${item.role}"`);
      item = { ...item, content: toParts(item.content, what) };
    }
    // An output is in stored form already, which `toJson` would escape a second time.
    const copy = toJson({ ...item, output: undefined }, what) as object;
    return (
      'output' in item ? { ...copy, output: JSON.parse(JSON.stringify(item.output ?? null)) as unknown } : copy
    ) as Item;
  });
}

export function inputToItems(input: AgentInput, what: string): Item[] {
  if (typeof input === 'string') return [textMessage('user', input)];
  const isParts = PART_FIELDS.has(input?.[0]?.type ?? '');
  return toItems((isParts ? [{ type: 'message', role: 'user', content: input }] : input) as InputItem[], what);
}
