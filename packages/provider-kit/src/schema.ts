// Schema dialects. The kernel validates against the original, so a dialect only shapes what the model writes.
import type { Json, JsonObject } from '@actoviq/core';
import { isObject } from './wire.ts';

export type SchemaNode = Record<string, Json | undefined>;

const HOLDS_SCHEMAS = /^(items|prefixItems|additionalProperties|(any|one|all)Of)$/;
const NAMES_SCHEMAS = /^(properties|\$defs|definitions)$/;
const ANNOTATION = /^(\$schema|\$comment|default|examples|deprecated|(read|write)Only)$/;
const STRICT_KEYWORD =
  /^(type|properties|required|additionalProperties|items|anyOf|enum|const|title|description|\$ref|\$defs|definitions|pattern|format|multipleOf|(min|max)(imum|Items|Length)|exclusiveM..imum)$/;
const STRICT_FORMAT = /^(date-time|time|date|duration|email|hostname|ipv[46]|uuid)$/;
const MAX_STRICT_DEPTH = 10;
/** Properties and enum values, together. */
const MAX_STRICT_NAMES = 1000;

const mapValues = (
  object: JsonObject,
  change: (value: Json | undefined, key: string) => Json | undefined,
): SchemaNode => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Copies a schema, innermost first, letting `edit` change each copy. References are not followed. */
export function rewriteSchema(
  schema: JsonObject,
  edit: (node: SchemaNode, depth: number) => void,
  depth = 0,
): SchemaNode {
  const inner = (value: Json | undefined): Json | undefined =>
    isObject(value) ? rewriteSchema(value, edit, depth + 1) : Array.isArray(value) ? (value.map(inner) as Json) : value;
  const node = mapValues(schema, (value, key) =>
    NAMES_SCHEMAS.test(key) && isObject(value)
      ? mapValues(value, inner)
      : HOLDS_SCHEMAS.test(key)
        ? inner(value)
        : value,
  );
  edit(node, depth);
  return node;
}

export const hasType = ({ type }: JsonObject, name: string): boolean => [type].flat().includes(name);
const propertiesOf = (schema: Json | undefined): JsonObject =>
  (schema as { properties?: JsonObject })?.properties ?? {};

/** No value fits two branches, because one property has a different constant in each. */
function isDiscriminated(branches: readonly Json[]): boolean {
  return Object.keys(propertiesOf(branches[0])).some((key) => {
    const tags = branches.map((branch) => (propertiesOf(branch)[key] as JsonObject | undefined)?.const);
    return tags.every((tag) => typeof tag === 'string') && new Set(tags).size === tags.length;
  });
}

/**
 * The schema as strict decoding needs it, or `undefined` if that would change what it asks for: an optional property,
 * a map, a free-form value or a keyword that strict mode lacks. An object that lists its properties and says nothing
 * of others is closed, since that is how schema libraries describe a fixed shape.
 */
export function strictSchema(schema: JsonObject): JsonObject | undefined {
  let fits = schema.type === 'object' && !schema.anyOf && !schema.oneOf;
  let names = 0;
  const strict = rewriteSchema(schema, (node, depth) => {
    if (Array.isArray(node.oneOf) && !node.anyOf && isDiscriminated(node.oneOf)) {
      node.anyOf = node.oneOf;
      delete node.oneOf;
    }
    for (const key in node) {
      if (ANNOTATION.test(key)) delete node[key];
      else fits &&= STRICT_KEYWORD.test(key);
    }
    const { $ref, format, pattern, anyOf = [], enum: values = [], required = [] } = node as Keywords;
    const properties = propertiesOf(node);
    const keys = Object.keys(properties);
    if (hasType(node, 'object')) {
      fits &&= (node.additionalProperties ?? keys.length === 0) === false;
      fits &&= required.length === keys.length && keys.every((key) => required.includes(key));
      Object.assign(node, { properties, required, additionalProperties: false });
    }
    names += keys.length + values.length;
    fits &&=
      depth <= MAX_STRICT_DEPTH &&
      names <= MAX_STRICT_NAMES &&
      ($ref
        ? /^#(\/(\$defs|definitions)\/[^/]+)?$/.test($ref) && Object.keys(node).length === 1
        : !!(node.type ?? node.anyOf)) &&
      [...Object.values(properties), ...anyOf, ...(hasType(node, 'array') ? [node.items] : [])].every(isObject) &&
      (!format || STRICT_FORMAT.test(format)) &&
      !/\(\?[=!<]/.test(pattern ?? '');
  });
  return fits ? strict : undefined;
}

interface Keywords {
  readonly $ref?: string;
  readonly format?: string;
  readonly pattern?: string;
  readonly anyOf?: readonly Json[];
  readonly enum?: readonly Json[];
  readonly required?: readonly string[];
}

/** The schema with what APIs demand even outside strict mode: a plain object at the root, and no part left unsaid. */
export function looseSchema(schema: JsonObject): JsonObject {
  const { anyOf, oneOf, allOf, ...root } = rewriteSchema({ ...schema, type: 'object' }, (node) => {
    delete node.$schema;
    if (hasType(node, 'object')) node.properties ??= {};
    if (hasType(node, 'array')) node.items ??= {};
  });
  if (!(anyOf ?? oneOf ?? allOf)) return root;
  // A root may not branch, so the branches are told in words and their properties are offered together.
  const offered = [anyOf, oneOf, allOf].flat().flatMap((branch) => Object.keys(propertiesOf(branch)));
  return {
    ...root,
    properties: { ...Object.fromEntries(offered.map((key) => [key, {}])), ...propertiesOf(root) },
    description: [root.description as string | undefined, `Must fit ${JSON.stringify({ anyOf, oneOf, allOf })}`]
      .join(' ')
      .trim(),
  };
}
