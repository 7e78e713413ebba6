import type { Json, JsonObject, Schema } from '@actoviq/core';
import { digest, jsonSchemaOf } from '@actoviq/core/util';

type Side = 'input' | 'output';

/** What a schema gives once it has parsed a value. A transform hides that, and then it could be anything. */
function outputSchemaOf(schema: Schema): JsonObject {
  const { jsonSchema } = schema['~standard'];
  const { output = jsonSchema.input } = jsonSchema as { output?: typeof jsonSchema.input };
  try {
    const { $schema: _dialect, ...json } = output({ target: 'draft-2020-12' });
    return json as JsonObject;
  } catch {
    return {};
  }
}

/** Holds each JSON Schema of a graph once, however many nodes use it. */
export class SchemaTable {
  readonly schemas: Record<string, JsonObject> = {};
  readonly #keys = { input: new Map<Schema, string>(), output: new Map<Schema, string>() };

  add(json: JsonObject): string {
    const key = digest(json);
    this.schemas[key] = json;
    return key;
  }

  keyOf(schema: Schema, side: Side, owner: string): string {
    const key =
      this.#keys[side].get(schema) ?? this.add(side === 'input' ? jsonSchemaOf(schema, owner) : outputSchemaOf(schema));
    this.#keys[side].set(schema, key);
    return key;
  }
}

const objectIn = (json: Json | undefined): JsonObject =>
  typeof json === 'object' && json && !Array.isArray(json) ? (json as JsonObject) : {};

const listIn = (json: Json | undefined): Json[] | undefined => (json === undefined ? undefined : [json].flat());

const typesOf = ({ type }: JsonObject) => listIn(type)?.map((name) => (name === 'integer' ? 'number' : name));

const choicesOf = (schema: JsonObject) => listIn(schema.enum ?? schema.const)?.map((value) => JSON.stringify(value));

/** Why no value of `given` can fit `wanted`. Whatever is merely in doubt is left to the check at run time. */
export function mismatchOf(given: JsonObject, wanted: JsonObject, path = ''): string | undefined {
  const place = path ? `"${path}"` : 'the value';
  for (const read of [typesOf, choicesOf]) {
    const [have, want] = [read(given), read(wanted)] as (string[] | undefined)[];
    if (have && want && !have.some((one) => want.includes(one))) {
      return `${place} is ${have.join(' or ')}, and must be ${want.join(' or ')}`;
    }
  }
  const fields = objectIn(given.properties);
  const inside = (name: string): string => (path ? `${path}.${name}` : name);
  for (const name of (listIn(wanted.required) ?? []) as string[]) {
    if (given.additionalProperties === false && !Object.hasOwn(fields, name)) return `"${inside(name)}" is missing`;
  }
  for (const [name, field] of Object.entries(objectIn(wanted.properties))) {
    const problem = Object.hasOwn(fields, name) && mismatchOf(objectIn(fields[name]), objectIn(field), inside(name));
    if (problem) return problem;
  }
  return given.items && wanted.items
    ? mismatchOf(objectIn(given.items), objectIn(wanted.items), `${path}[]`)
    : undefined;
}
