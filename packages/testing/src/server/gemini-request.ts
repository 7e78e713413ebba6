// What Gemini's generateContent accepts.
import type { Item, Json, JsonObject, ModelRequest, ModelSettings, Part, ToolSpec } from '@actoviq/core';
import { History, listOf, mediaFrom, objectOf, reject, stringOf } from './protocol.ts';
import { isRecursive, schemaNodes } from './schemas.ts';
import { isAuthentic } from './signatures.ts';
import type { ServerRequest } from './types.ts';

const BEFORE_3 = /gemini-[12]\b/;
const PLACEHOLDER = 'skip_thought_signature_validator';
const KEYWORD =
  /^(\$(schema|id|defs|ref|anchor)|type|format|title|description|enum|items|prefixItems|(min|max)(Items|imum)|(any|one)Of|properties|additionalProperties|required|propertyOrdering)$/;

/** What the signature on a part covers. */
export const signedText = ({ functionCall, text }: JsonObject): string => {
  const { name, args = {} } = objectOf(functionCall);
  return JSON.stringify(functionCall ? [name, args] : text);
};

function partFrom({ text, inlineData, fileData }: JsonObject): Part {
  if (text === '') reject('A part must have a text parameter.');
  if (text !== undefined) return { type: 'text', text: stringOf(text, 'text') };
  const { mimeType, data, fileUri } = objectOf(inlineData ?? fileData);
  const mediaType = stringOf(mimeType, 'mimeType');
  const [kind] = mediaType.split('/');
  const type = kind === 'image' || kind === 'audio' ? kind : 'document';
  if (fileData) return { type, mediaType, url: stringOf(fileUri, 'fileUri') };
  return mediaFrom(type, `data:${mediaType};base64,${stringOf(data, 'data')}`);
}

function modelItem(part: JsonObject): Item {
  if (part.text === undefined) return { type: 'provider', native: { provider: 'google', data: part } };
  if (part.thought) return { type: 'reasoning', text: stringOf(part.text, 'text') };
  return { type: 'message', role: 'assistant', content: [partFrom(part)] };
}

function historyFrom(contents: readonly JsonObject[], model: string): readonly Item[] {
  const history = new History();
  const partsAt = (at: number): readonly JsonObject[] => listOf(contents[at]?.parts, 'parts');
  const asked = contents.findLastIndex(({ role }, at) => role === 'user' && !partsAt(at)[0]?.functionResponse);
  if (contents[0]?.role !== 'user') reject('A model turn must come after a user turn.');
  /** Ids are optional, so responses answer calls in order. */
  let calls: { readonly callId: string; readonly name: Json | undefined }[] = [];
  for (const [at, { role }] of contents.entries()) {
    const parts = partsAt(at);
    if (parts.length === 0) reject('contents.parts must not be empty.');
    const responses = parts.flatMap(({ functionResponse }) => (functionResponse ? [objectOf(functionResponse)] : []));
    if (responses.length !== calls.length) {
      reject('The number of function response parts must equal the number of function call parts.');
    }
    for (const [index, { id, name, response }] of responses.entries()) {
      if (name !== calls[index]?.name) reject('A function response does not name its call.');
      const { output, error, content } = objectOf(response);
      const said = output ?? error ?? content;
      const text = typeof said === 'string' ? said : JSON.stringify(said ?? response);
      history.addResult(stringOf(id ?? calls[index]?.callId, 'id'), [{ type: 'text', text }]);
    }
    calls = [];
    if (role === 'user' && responses.length === 0) history.add({ type: 'message', role, content: parts.map(partFrom) });
    if (role === 'user') continue;
    if (role !== 'model') reject('Please use a valid role: user, model.');
    for (const part of parts) {
      const { functionCall, thoughtSignature: signature, text } = part;
      if (signature !== undefined && signature !== PLACEHOLDER) {
        if (!isAuthentic(stringOf(signature, 'thoughtSignature'), signedText(part)))
          reject('Corrupted thought signature.');
      }
      if (functionCall) {
        if (!signature && calls.length === 0 && at > asked && !BEFORE_3.test(model)) {
          reject('Function call is missing a thought_signature in functionCall parts.');
        }
        const { id = `call_${at}_${calls.length}`, name, args = {} } = objectOf(functionCall);
        calls.push({ callId: stringOf(id, 'id'), name });
        history.addCall(id as string, stringOf(name, 'name'), JSON.stringify(args), 128);
      } else if (text !== '' || !signature) history.add(modelItem(part));
    }
  }
  return history.settled();
}

function schemaFrom(schema: Json | undefined): JsonObject {
  if (isRecursive(objectOf(schema))) reject('Invalid schema: it refers to itself.');
  for (const node of schemaNodes(schema)) {
    const keys = Object.keys(node);
    const unknown = keys.find((key) => !KEYWORD.test(key));
    if (unknown) reject(`Invalid schema: unknown name "${unknown}".`);
    if (Array.isArray(node.type)) reject('Invalid schema: type cannot be a list.');
    if (node.$ref && keys.some((key) => !key.startsWith('$'))) reject('Invalid schema: $ref must stand alone.');
    if (listOf(node.enum ?? [], 'enum').some((value) => !/string|number/.test(typeof value))) {
      reject('Invalid schema: an enum holds only strings and numbers.');
    }
  }
  return objectOf(schema);
}

function toolFrom({ name, description = '', parametersJsonSchema, parameters = {} }: JsonObject): ToolSpec {
  if (!/^[a-z_][\w.:-]{0,127}$/i.test(stringOf(name, 'name'))) reject('Invalid function name.');
  const inputSchema = schemaFrom(parametersJsonSchema ?? parameters);
  return { name: name as string, description: description as string, inputSchema };
}

function settingsFrom({ generationConfig, toolConfig }: JsonObject, model: string): ModelSettings {
  const { maxOutputTokens, temperature, topP, thinkingConfig } = objectOf(generationConfig);
  const { thinkingLevel: level, thinkingBudget } = objectOf(thinkingConfig);
  if (level && (thinkingBudget !== undefined || BEFORE_3.test(model))) reject('Thinking level is not supported here.');
  const { mode, allowedFunctionNames } = objectOf(objectOf(toolConfig).functionCallingConfig);
  const name = objectOf(allowedFunctionNames)[0];
  const policy = mode === 'ANY' ? 'required' : (mode as string | undefined)?.toLowerCase();
  const reasoningEffort = (level as string | undefined)?.toLowerCase();
  const settings = { maxOutputTokens, temperature, topP, reasoningEffort, toolPolicy: name ? { name } : policy };
  return JSON.parse(JSON.stringify(settings)) as ModelSettings;
}

export function decode(body: JsonObject, { model }: ServerRequest): ModelRequest {
  const { responseJsonSchema, responseSchema, responseMimeType } = objectOf(body.generationConfig);
  const groups = listOf(body.tools ?? [], 'tools');
  const tools = groups.flatMap(({ functionDeclarations = [] }) => listOf(functionDeclarations, 'functionDeclarations'));
  const schema = responseJsonSchema ?? responseSchema;
  if (schema && responseMimeType !== 'application/json') reject('A response schema needs a JSON responseMimeType.');
  if (schema && tools.length > 0 && BEFORE_3.test(model)) {
    reject("Function calling with a response mime type: 'application/json' is unsupported.");
  }
  const isMixed = tools.length > 0 && groups.some(({ functionDeclarations }) => !functionDeclarations);
  if (isMixed && !objectOf(body.toolConfig).includeServerSideToolInvocations) {
    reject('Built-in tools with function calling need include_server_side_tool_invocations.');
  }
  const system = body.systemInstruction && listOf(objectOf(body.systemInstruction).parts, 'parts');
  return {
    instructions: system ? system.map(({ text }) => text as string).join('\n\n') : undefined,
    items: historyFrom(listOf(body.contents, 'contents'), model),
    tools: tools.length > 0 ? tools.map(toolFrom) : undefined,
    output: schema ? schemaFrom(schema) : undefined,
    settings: settingsFrom(body, model),
  };
}
