// What OpenAI's two protocols share: errors, function tools and the rules for schemas.
import type { Json, JsonObject, ModelSettings, ToolSpec } from '@actoviq/core';
import { objectOf, reject, stringOf } from './protocol.ts';
import type { WireError } from './types.ts';

const NOT_STRICT = ['oneOf', 'allOf', 'not', 'if', 'propertyNames', 'patternProperties', 'prefixItems', 'uniqueItems'];

export const errorBody = ({ code, message }: WireError): object => ({
  error: { message, type: code ?? null, code: code ?? null, param: null },
});

function checkNode(schema: Json | undefined, isStrict: boolean, at: string): void {
  const node = objectOf(schema);
  const types = [node.type].flat();
  const properties = Object.entries(objectOf(node.properties));
  const fail = (problem: string): never => reject(`Invalid schema at ${at}: ${problem}.`);
  if (types.includes('array') && node.items === undefined) fail('array schema missing items');
  if (isStrict) {
    const keyword = NOT_STRICT.find((name) => name in node);
    if (keyword) fail(`"${keyword}" is not permitted`);
    if (!node.type && !node.anyOf && !node.$ref) fail('schema must have a type');
    if (node.$ref && Object.keys(node).length > 1) fail('$ref cannot have other keywords');
    if (types.includes('object')) {
      if (node.additionalProperties !== false) fail('additionalProperties must be false');
      const required = [node.required].flat();
      if (properties.some(([name]) => !required.includes(name))) fail('required must list every property');
    }
  }
  const inner = [node.anyOf, node.$defs, node.definitions].flatMap((group) => Object.entries(objectOf(group)));
  for (const [name, child] of [...properties, ...inner]) checkNode(child, isStrict, `${at}/${name}`);
  if (node.items !== undefined) checkNode(node.items, isStrict, `${at}/items`);
}

export function checkSchema(schema: Json | undefined, strict: Json | undefined, name: string): JsonObject {
  const root = objectOf(schema);
  if (root.type !== 'object' || root.anyOf || root.oneOf || root.allOf) {
    reject(`Invalid schema for "${name}": the root must be a plain object.`);
  }
  if (!root.properties) reject(`Invalid schema for "${name}": object schema missing properties.`);
  checkNode(root, strict === true, name);
  return root;
}

export function toolFrom({ name, description, parameters, strict }: JsonObject): ToolSpec {
  const toolName = stringOf(name, 'A function name');
  if (!/^[\w-]{1,64}$/.test(toolName)) reject(`The function name "${toolName}" does not match the pattern.`);
  return {
    name: toolName,
    description: typeof description === 'string' ? description : '',
    inputSchema: checkSchema(parameters, strict, toolName),
  };
}

export function settingsFrom(
  body: JsonObject,
  maxOutputTokens: Json | undefined,
  effort: Json | undefined,
): ModelSettings {
  const { tool_choice: choice, temperature, top_p: topP } = body;
  if (choice && !body.tools) reject('tool_choice is only allowed when tools are given.');
  const toolPolicy = typeof choice === 'object' ? { name: objectOf(objectOf(choice).function ?? choice).name } : choice;
  const settings = { maxOutputTokens, reasoningEffort: effort, toolPolicy, temperature, topP };
  return JSON.parse(JSON.stringify(settings)) as ModelSettings;
}
