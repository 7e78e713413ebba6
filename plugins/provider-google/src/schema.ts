import type { Json, JsonObject } from '@actoviq/core';
import { acyclicSchema, describeKeywords, looseSchema, rewriteSchema, type SchemaNode } from '@actoviq/provider-kit';

const KEYWORD =
  /^(\$defs|\$ref|type|format|title|items|prefixItems|(min|max)(Items|imum)|anyOf|properties|additionalProperties|required|propertyOrdering)$/;

/** The keywords that go with each type when a list of types becomes a union. */
const OF_TYPE: Readonly<Record<string, RegExp>> = {
  object: /^(properties|additionalProperties|required|propertyOrdering)$/,
  array: /^(items|prefixItems|(min|max)Items)$/,
  string: /^(enum|format)$/,
  number: /^(enum|(min|max)imum)$/,
  integer: /^(enum|(min|max)imum)$/,
};

function splitTypes(node: SchemaNode, types: readonly string[]): void {
  const given = Object.entries(node);
  delete node.type;
  node.anyOf ??= types.flatMap((type): JsonObject[] => {
    const branch: SchemaNode = { type, ...Object.fromEntries(given.filter(([key]) => OF_TYPE[type]?.test(key))) };
    for (const key in branch) delete node[key];
    if (!Array.isArray(branch.enum)) return [branch];
    const values = (branch.enum as Json[]).filter((value) => typeof value === (type === 'string' ? type : 'number'));
    return values.length > 0 ? [{ ...branch, enum: values }] : [];
  });
}

function rewrite(node: SchemaNode): void {
  if ('const' in node) node.enum = [node.const ?? null];
  delete node.const;
  const union = node.oneOf ?? ((node.allOf as Json[] | undefined)?.length === 1 ? node.allOf : undefined);
  if (union && !node.anyOf) {
    delete node[union === node.oneOf ? 'oneOf' : 'allOf'];
    node.anyOf = union;
  }
  if (Array.isArray(node.items)) [node.prefixItems, node.items] = [node.items, {}];
  if (Array.isArray(node.type)) splitTypes(node, node.type as string[]);
  describeKeywords(node, (key) =>
    key === 'enum' ? [node.enum].flat().every((value) => /string|number/.test(typeof value)) : KEYWORD.test(key),
  );
  // A reference must stand alone.
  if (node.$ref && Object.keys(node).length > 1) {
    node.anyOf ??= [{ $ref: node.$ref }];
    delete node.$ref;
  }
}

/** The schema in the subset of JSON Schema that Gemini reads. What that cannot say is told in descriptions. */
export const geminiSchema = (schema: JsonObject): JsonObject =>
  rewriteSchema(looseSchema(acyclicSchema(schema).schema), rewrite);
