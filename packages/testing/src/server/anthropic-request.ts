// What Anthropic's Messages API accepts.
import { createHash } from 'node:crypto';
import type { Item, Json, JsonObject, ModelRequest, ModelSettings, Part, ToolSpec } from '@actoviq/core';
import { History, listOf, mediaFrom, objectOf, reject, stringOf } from './protocol.ts';
import { isRecursive, schemaNodes } from './schemas.ts';
import { isAuthentic, sign, SIGNED } from './signatures.ts';
import type { ServerRequest } from './types.ts';

/** These always think, take no forced tool, and bind thinking to what came before it. */
const BOUND = /claude-((opus|sonnet)-5-[5-9]|fable-5-[1-9])/;
const TAKES_BUDGET = /claude-\w+-4-[0-6]/;
const ONLY_BUDGET = /claude-\w+-4-[0-5]/;
const NOT_STRICT = /^(oneOf|not|(min|max)(imum|Length)|exclusiveM..imum|multipleOf|maxItems|propertyNames)$/;

const blocksOf = ({ content }: JsonObject): readonly JsonObject[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : listOf(content, 'content');

const isThinking = (block: JsonObject | undefined): boolean =>
  block?.type === 'thinking' || block?.type === 'redacted_thinking';

/** A digest of all before the message at `end`, short of cache marks and thinking. */
function prefixOf({ system, tools, messages }: JsonObject, end: number): string {
  const before = listOf(messages, 'messages')
    .slice(0, end)
    .map((message) => blocksOf(message).filter((block) => !isThinking(block)));
  const text = JSON.stringify([system, tools, before], (key, value: unknown) =>
    key === 'cache_control' ? undefined : value,
  );
  return createHash('sha256').update(text).digest('base64url');
}

/** The signature of thinking in the reply to `body`. A paused turn goes on in its own message. */
export function signatureFor(thinking: string, body: JsonObject): string {
  const messages = listOf(body.messages, 'messages');
  const prefix = prefixOf(body, messages.length - Number(messages.at(-1)?.role === 'assistant'));
  return `${sign(thinking + prefix)}.${prefix}`;
}

/** The paths of the thinking blocks that were made after another prefix. */
export function strayThinking(body: JsonObject): string[] {
  if (!BOUND.test(body.model as string)) return [];
  return listOf(body.messages, 'messages').flatMap((message, at) =>
    blocksOf(message).flatMap(({ signature }, index) =>
      typeof signature === 'string' && signature.startsWith(SIGNED) && !signature.endsWith(prefixOf(body, at))
        ? `messages.${at}.content.${index}`
        : [],
    ),
  );
}

function partFrom(block: JsonObject): Part {
  const { type, text, title } = block;
  if (type === 'text') {
    if (!stringOf(text, 'text').trim()) reject('Text content blocks must contain non-whitespace text.');
    return { type, text: text as string };
  }
  if (type !== 'image' && type !== 'document') reject(`Input tag ${JSON.stringify(type)} is not expected here.`);
  const { type: kind, url, data, media_type: mediaType } = objectOf(block.source);
  if (kind === 'url') return mediaFrom(type, stringOf(url, 'url'));
  if (type === 'document' && mediaType !== (kind === 'text' ? 'text/plain' : 'application/pdf')) {
    reject('Unsupported document format.');
  }
  const base64 = kind === 'text' ? Buffer.from(stringOf(data, 'data')).toString('base64') : stringOf(data, 'data');
  return mediaFrom(type, `data:${mediaType as string};base64,${base64}`, title as string | undefined);
}

function assistantItem(block: JsonObject): Item {
  if (block.type === 'text') return { type: 'message', role: 'assistant', content: [partFrom(block)] };
  if (block.type !== 'thinking') return { type: 'provider', native: { provider: 'anthropic', data: block } };
  const text = stringOf(block.thinking, 'thinking');
  const [signature = '', prefix = ''] = stringOf(block.signature, 'signature').split('.');
  if (!isAuthentic(signature, text + prefix)) reject('Invalid `signature` in `thinking` block.');
  return { type: 'reasoning', text };
}

function historyFrom(body: JsonObject): readonly Item[] {
  const history = new History();
  const offered = listOf(body.tools ?? [], 'tools').map(({ name }) => name);
  const hosted = new Set<Json | undefined>();
  const messages = listOf(body.messages, 'messages');
  if (messages[0]?.role !== 'user') reject('The first message must use the "user" role.');
  for (const message of messages) {
    const blocks = blocksOf(message);
    if (blocks.length === 0) reject('All messages must have non-empty content.');
    if (message.role !== 'assistant') {
      const results = blocks.findLastIndex(({ type }) => type === 'tool_result') + 1;
      for (const { tool_use_id: id, content = [] } of blocks.slice(0, results)) {
        history.addResult(stringOf(id, 'tool_use_id'), blocksOf({ content }).map(partFrom));
      }
      history.settled();
      if (results === blocks.length) continue;
      if (hosted.size > 0) reject('A hosted tool use was found without a corresponding result block.');
      history.add({ type: 'message', role: 'user', content: blocks.slice(results).map(partFrom) });
      continue;
    }
    history.settled();
    if (isThinking(blocks.at(-1))) reject('The final block in an assistant message cannot be `thinking`.');
    for (const block of blocks) {
      const { type, id, name, input, tool_use_id: answered } = block;
      const caller = objectOf(block.caller).tool_id;
      if (caller && !hosted.has(caller)) reject('The caller of a tool use is not running.');
      if (answered && !hosted.delete(answered)) reject('A hosted result has no corresponding tool use.');
      if (type === 'server_tool_use' || type === 'mcp_tool_use') hosted.add(id);
      for (const { tool_name } of listOf(objectOf(block.content).tool_references ?? [], 'tool_references')) {
        if (!offered.includes(tool_name)) reject('Tool reference not found in available tools.');
      }
      if (type !== 'tool_use') history.add(assistantItem(block));
      else if (!/^[\w-]+$/.test(stringOf(id, 'id'))) reject('tool_use.id should match pattern ^[a-zA-Z0-9_-]+$.');
      else history.addCall(id as string, stringOf(name, 'name'), JSON.stringify(input), 128);
    }
  }
  return history.settled();
}

function strictFrom(schema: Json | undefined): JsonObject {
  if (isRecursive(objectOf(schema))) reject('Invalid schema: recursion is not supported.');
  for (const node of schemaNodes(schema)) {
    const keyword = Object.keys(node).find(
      (key) => NOT_STRICT.test(key) || (key === 'minItems' && Number(node[key]) > 1),
    );
    if (keyword) reject(`Invalid schema: "${keyword}" is not supported.`);
    if ([node.type].flat().includes('object') && node.additionalProperties !== false) {
      reject('Invalid schema: additionalProperties must be false.');
    }
  }
  return objectOf(schema);
}

function toolFrom({ name, description = '', input_schema, strict }: JsonObject): ToolSpec {
  const inputSchema = strict ? strictFrom(input_schema) : objectOf(input_schema);
  const { type, anyOf, oneOf, allOf } = inputSchema;
  if (type !== 'object' || (anyOf ?? oneOf ?? allOf)) reject('input_schema must be a plain object at the top level.');
  if (!/^[\w-]{1,128}$/.test(stringOf(name, 'name'))) reject('A tool name does not match the pattern.');
  return { name: name as string, description: description as string, inputSchema };
}

function checkThinking(body: JsonObject, betas: string): void {
  const model = body.model as string;
  const { type, budget_tokens: budget, block_binding: binding } = objectOf(body.thinking);
  const isForced = ['any', 'tool'].includes(objectOf(body.tool_choice).type as string);
  if (BOUND.test(model) && (type === 'disabled' || isForced)) reject('This model always thinks, and cannot be forced.');
  if (type === 'adaptive' && ONLY_BUDGET.test(model)) reject('Adaptive thinking is not supported on this model.');
  if (type === 'enabled') {
    if (model.startsWith('claude') && !TAKES_BUDGET.test(model)) reject('thinking.type.enabled is not supported.');
    if (!(Number(budget) >= 1024 && Number(budget) < Number(body.max_tokens))) reject('budget_tokens is out of range.');
    if (isForced) reject('Thinking may not be enabled when tool_choice forces tool use.');
    const messages = listOf(body.messages, 'messages');
    const asked = messages.findLastIndex((said) => said.role === 'user' && !blocksOf(said).at(-1)?.tool_use_id);
    const opening = messages[asked + 1];
    if (opening && !isThinking(blocksOf(opening)[0])) reject('A final assistant turn must start with thinking.');
  }
  if (binding && !betas.includes('thinking-binding-controls-2026-08-01')) reject('block_binding needs its beta.');
  if (objectOf(binding).prefix_mismatch_behavior !== 'drop_block' && strayThinking(body).length > 0) {
    reject('A thinking block is bound to a different conversation.');
  }
}

function settingsFrom(body: JsonObject): ModelSettings {
  const { type, name } = objectOf(body.tool_choice);
  if (type && !body.tools) reject('tool_choice may only be specified while providing tools.');
  if (typeof body.max_tokens !== 'number') reject('max_tokens: Field required.');
  const toolPolicy = type === 'tool' ? { name } : type === 'any' ? 'required' : type;
  const settings = {
    maxOutputTokens: body.max_tokens,
    reasoningEffort: objectOf(body.output_config).effort,
    toolPolicy,
  };
  return JSON.parse(JSON.stringify(settings)) as ModelSettings;
}

export function decode(body: JsonObject, { headers }: ServerRequest): ModelRequest {
  const version = headers['anthropic-version'] ?? reject('anthropic-version: header is required.');
  const betas = String(headers['anthropic-beta']);
  const json = JSON.stringify(body);
  if (String(version) >= '2026-10-21' && (body.temperature ?? body.top_p) !== undefined) {
    reject('temperature and top_p: Extra inputs are not permitted.');
  }
  if (json.split('"cache_control":').length > 5) reject('A maximum of 4 blocks with cache_control may be provided.');
  if (json.includes('"type":"compact_20260112"') && !betas.includes('compact-2026-01-12')) {
    reject('Compaction needs its beta.');
  }
  checkThinking(body, betas);
  const tools = body.tools ? listOf(body.tools, 'tools') : undefined;
  if (tools?.every((tool) => tool.defer_loading)) reject('At least one tool must have defer_loading=false.');
  const { schema } = objectOf(objectOf(body.output_config).format);
  if (schema && json.includes('"citations":{"enabled":true}'))
    reject('Citations cannot be used with an output format.');
  return {
    instructions: body.system
      ? blocksOf({ content: body.system })
          .map(({ text }) => text as string)
          .join('\n\n')
      : undefined,
    items: historyFrom(body),
    tools: tools?.filter((tool) => tool.input_schema).map(toolFrom),
    output: schema ? strictFrom(schema) : undefined,
    settings: settingsFrom(body),
  };
}
