// Reading a JSON Schema, for the protocols that limit its keywords.
import type { Json, JsonObject } from '@actoviq/core';
import { objectOf, reject } from './protocol.ts';

function childrenOf({
  properties,
  anyOf,
  oneOf,
  allOf,
  prefixItems,
  items,
  additionalProperties,
}: JsonObject): JsonObject[] {
  const named = [properties, anyOf, oneOf, allOf, prefixItems].flatMap((group) => Object.values(objectOf(group)));
  return [...named, items, additionalProperties].filter((child) => typeof child === 'object').map(objectOf);
}

/** The schema and all within it. References are not followed. */
export function* schemaNodes(schema: Json | undefined): Generator<JsonObject> {
  const node = objectOf(schema);
  yield node;
  for (const child of [...childrenOf(node), ...Object.values(objectOf(node.$defs))]) yield* schemaNodes(child);
}

export function isRecursive(root: JsonObject): boolean {
  const open = new Set<JsonObject>();
  const done = new Set<JsonObject>();
  const follow = (ref: string): JsonObject =>
    ref
      .split('/')
      .slice(1)
      .reduce((node, key) => objectOf(node[key] ?? reject(`Invalid schema: "${ref}" is not defined.`)), root);
  function leadsBack(node: JsonObject): boolean {
    if (done.has(node)) return false;
    if (open.has(node)) return true;
    open.add(node);
    const isFound = [...childrenOf(node), ...(typeof node.$ref === 'string' ? [follow(node.$ref)] : [])].some(
      leadsBack,
    );
    done.add(node);
    return isFound;
  }
  return leadsBack(root);
}
