import type { JsonObject } from '../contracts/json.ts';
import type { Schema, SchemaIssue } from '../contracts/schema.ts';
import { ActoviqError } from '../errors.ts';
import { messageOf } from './failure.ts';

const MAX_ISSUES = 10;

export function jsonSchemaOf(schema: Schema, owner: string): JsonObject {
  try {
    const { $schema: _dialect, ...json } = schema['~standard'].jsonSchema.input({ target: 'draft-2020-12' });
    return json as JsonObject;
  } catch (cause) {
    throw new ActoviqError('invalid_definition', `${owner} has no JSON Schema form: ${messageOf(cause)}`, { cause });
  }
}

export function describeIssues(issues: readonly SchemaIssue[]): string {
  return issues
    .slice(0, MAX_ISSUES)
    .map(({ path = [], message }) => {
      const place = path.map((segment) => String(typeof segment === 'object' ? segment.key : segment)).join('.');
      return place ? `${place}: ${message}` : message;
    })
    .join('; ');
}

/** A call's arguments, or nothing if they are not JSON. Models leave them blank for a tool that takes none. */
export function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text.trim() || '{}');
  } catch {
    return undefined;
  }
}

/** A safeguard under the wrong name would protect nothing, unnoticed. Other extra fields are the owner's business. */
export function refuseMisspelt(owner: string, definition: object, nearMiss: RegExp): void {
  const stray = Object.keys(definition).find((key) => nearMiss.test(key));
  if (stray)
    throw new ActoviqError('invalid_definition', `${owner} has "${stray}", which is no option. Check its spelling.`);
}

export function refuseMisspeltTool(tool: { readonly name: string }): void {
  refuseMisspelt(
    `Tool "${tool.name}"`,
    tool,
    /^(?!requiresApproval$|reconcile$|effect$).*(approv|confirm|reconcil|effect)/i,
  );
}
