import type { JsonObject } from './json.ts';

export interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

export type Validation<T> =
  | { readonly value: T; readonly issues?: undefined }
  | { readonly value?: undefined; readonly issues: readonly SchemaIssue[] };

export type Validate<T> = (value: unknown) => Validation<T> | Promise<Validation<T>>;

/** A Standard Schema that also implements Standard JSON Schema, as those of zod, ArkType and Valibot can. */
export interface Schema<T = unknown> {
  readonly '~standard': {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: Validate<T>;
    readonly jsonSchema: { readonly input: (options: { readonly target: 'draft-2020-12' }) => Record<string, unknown> };
  };
}

/** Pairs a plain JSON Schema, which the model sees, with the function that enforces it. */
export function jsonSchema<T>(schema: JsonObject, validate: Validate<T>): Schema<T> {
  return { '~standard': { version: 1, vendor: 'actoviq', validate, jsonSchema: { input: () => schema } } };
}
