import type { Json, JsonObject } from '@actoviq/core';
import { acyclicSchema, describeKeywords, hasType, rewriteSchema } from '@actoviq/provider-kit';

const KEYWORD = /^(type|properties|required|additionalProperties|items|anyOf|allOf|title|\$ref|\$defs)$/;
const FORMAT = /^(date-time|time|date|duration|email|hostname|uri|ipv[46]|uuid)$/;

const isScalar = (value: Json | undefined): boolean => value === null || typeof value !== 'object';

/**
 * The schema as constrained decoding takes it, with its bounds told in words. Gives `undefined` for one that it cannot
 * express: a recursive one, a map, a tuple or a free-form value.
 */
export function closedSchema(original: JsonObject): JsonObject | undefined {
  const { schema, isExact } = acyclicSchema(original);
  let fits = isExact;
  const closed = rewriteSchema(schema, (node) => {
    if (node.oneOf && !node.anyOf) {
      node.anyOf = node.oneOf;
      delete node.oneOf;
    }
    if (hasType(node, 'object')) {
      fits &&= (node.additionalProperties ?? !node.properties) === false;
      Object.assign(node, { properties: node.properties ?? {}, additionalProperties: false });
    }
    if (hasType(node, 'array')) fits &&= !!node.items && !node.prefixItems && !Array.isArray(node.items);
    fits &&= !!(node.type ?? node.anyOf ?? node.allOf ?? node.$ref ?? node.enum) || 'const' in node;
    describeKeywords(node, (key) => {
      const value = node[key];
      if (key === 'format') return FORMAT.test(value as string);
      if (key === 'minItems') return (value as number) <= 1;
      if (key === 'enum' || key === 'const') return [value].flat().every(isScalar);
      return KEYWORD.test(key);
    });
  });
  return fits ? closed : undefined;
}
