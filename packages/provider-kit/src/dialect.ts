// Steps toward the schema dialects that take few keywords and no recursion.
import type { Json, JsonObject } from '@actoviq/core';
import { rewriteSchema, type SchemaNode } from './schema.ts';
import { isObject } from './wire.ts';

/** These say nothing to a model that the rest of the schema does not. */
const SILENT = /^(\$(schema|id|comment|anchor)|deprecated|(read|write)Only)$/;

function resolve(root: JsonObject, ref: string): JsonObject | undefined {
  if (!/^#(\/|$)/.test(ref)) return undefined;
  let found: Json | undefined = root;
  for (const step of ref.split('/').slice(1)) {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    found = (Object(found) as JsonObject)[key];
  }
  return isObject(found) ? found : undefined;
}

const withoutDefinitions = (schema: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(schema).filter(([key]) => key !== '$defs' && key !== 'definitions'));

export const addDescription = (node: SchemaNode, text: string): void =>
  void (node.description = [node.description as string | undefined, text].filter(Boolean).join(' '));

/**
 * The schema with every reference pointing into `$defs`, and none leading back to itself. A reference that did, or that
 * leads nowhere, becomes a loose value with a description, and `isExact` is then false. Nothing is inlined, so the
 * result is no larger than the schema.
 */
export function acyclicSchema(root: JsonObject): { readonly schema: JsonObject; readonly isExact: boolean } {
  const $defs: Record<string, JsonObject> = {};
  const names = new Map<JsonObject, string>();
  const open = new Set<JsonObject>();
  let isExact = true;

  function convert(target: JsonObject): JsonObject {
    open.add(target);
    const converted = rewriteSchema(withoutDefinitions(target), relink);
    open.delete(target);
    return converted;
  }

  function relink(node: SchemaNode): void {
    if (typeof node.$ref !== 'string') return;
    const target = resolve(root, node.$ref);
    if (target && !open.has(target)) {
      let name = names.get(target);
      if (!name) {
        names.set(target, (name = `${node.$ref.split('/').at(-1)?.replace(/\W/g, '_')}_${names.size}`));
        $defs[name] = convert(target);
      }
      node.$ref = `#/$defs/${name}`;
      return;
    }
    isExact = false;
    delete node.$ref;
    if (target?.type === 'object') Object.assign(node, { type: 'object', additionalProperties: true });
    const fields = Object.keys(Object(target?.properties) as object).join(', ');
    if (target)
      addDescription(node, `Has the same shape as the value that encloses it${fields && `, with ${fields}`}.`);
  }

  const top = typeof root.$ref === 'string' ? resolve(root, root.$ref) : undefined;
  const schema = convert(top ?? root);
  return { schema: names.size > 0 ? { ...schema, $defs } : schema, isExact };
}

/** Moves each keyword that a dialect lacks into the description, where the model can still read it. */
export function describeKeywords(node: SchemaNode, isKept: (keyword: string) => boolean): void {
  const moved: SchemaNode = {};
  for (const key of Object.keys(node)) {
    if (key === 'description' || isKept(key)) continue;
    const value = node[key];
    // Schema libraries bound every integer by what a double can hold.
    const isNoise = SILENT.test(key) || (typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER);
    if (!isNoise) moved[key] = value;
    delete node[key];
  }
  if (Object.keys(moved).length > 0) addDescription(node, JSON.stringify(moved));
}
