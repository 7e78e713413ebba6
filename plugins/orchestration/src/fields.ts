import { type JsonObject, jsonSchema, type Schema, type SchemaIssue } from '@actoviq/core';

export type Field = JsonObject &
  (
    | { readonly type: 'string'; readonly enum?: readonly string[] }
    | { readonly type: 'number'; readonly minimum: number; readonly maximum: number }
  );

function problemOf(field: Field, value: unknown): string | undefined {
  if (field.type === 'number') {
    const fits = typeof value === 'number' && value >= field.minimum && value <= field.maximum;
    return fits ? undefined : `must be a number from ${field.minimum} to ${field.maximum}`;
  }
  if (typeof value !== 'string' || value.trim() === '') return 'must be a string with some text';
  return field.enum?.includes(value) === false ? `must be one of: ${field.enum.join(', ')}` : undefined;
}

export const text = (description: string): Field => ({ type: 'string', description });

/** The input of a workflow that takes a task as text. */
export function plainText(): Schema<string> {
  return jsonSchema<string>({ type: 'string' }, (value) =>
    typeof value === 'string' ? { value } : { issues: [{ message: 'It must be a string.' }] },
  );
}

/** An object of required strings and numbers: all that this package's tools take, so it needs no schema library. */
export function fields<T>(properties: { readonly [K in keyof T]: Field }): Schema<T> {
  const entries = Object.entries<Field>(properties);
  const required = entries.map(([name]) => name);
  return jsonSchema<T>({ type: 'object', properties, required, additionalProperties: false }, (value) => {
    const issues = entries.flatMap(([name, field]): SchemaIssue | [] => {
      const message = problemOf(field, (value as Record<string, unknown> | null)?.[name]);
      return message ? { message, path: [name] } : [];
    });
    return issues.length > 0 ? { issues } : { value: value as T };
  });
}
