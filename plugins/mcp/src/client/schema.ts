import { jsonSchema, type JsonObject, type Schema, type SchemaIssue } from '@actoviq/core';
import { type SchemaDraft, Validator } from '@cfworker/json-schema';

function draftOf({ $schema }: JsonObject): SchemaDraft {
  const dialect = typeof $schema === 'string' ? $schema : '';
  return dialect.includes('draft-04') ? '4' : dialect.includes('draft-0') ? '7' : '2020-12';
}

/** A server's JSON Schema for an object, compiled when it is first used. */
export function objectSchema(schema: JsonObject): Schema<JsonObject> {
  let validator: Validator | undefined;
  const issuesOf = (value: unknown): SchemaIssue[] => {
    if (typeof value !== 'object' || !value || Array.isArray(value)) return [{ message: 'Expected an object.' }];
    try {
      // The validator writes on its schema.
      validator ??= new Validator(structuredClone(schema), draftOf(schema));
      const { errors } = validator.validate(value);
      return errors.map(({ error, instanceLocation }) => ({
        message: error,
        path: instanceLocation.split('/').slice(1),
      }));
    } catch {
      // A remote $ref, or a pattern in another language's syntax, is for the server to enforce.
      return [];
    }
  };
  return jsonSchema<JsonObject>({ ...schema, type: 'object' }, (value) => {
    const issues = issuesOf(value);
    return issues.length > 0 ? { issues } : { value: value as JsonObject };
  });
}
