import { ActoviqError, defineTool, type Effect, type JsonObject, type Tool } from '@actoviq/core';
import * as z from 'zod';
import { callParams, InputRequired, senderOf } from './call.ts';
import type { Connection } from './connection.ts';
import { outputOf } from './content.ts';
import { withElicitation } from './elicitation.ts';
import type { HeldCalls } from './held-calls.ts';
import { toolName } from './names.ts';
import { objectSchema } from './schema.ts';

/** Only what we use, so that a tool is not lost over a field that we would never read. */
export const Definition = z.object({
  name: z.string().min(1),
  title: z.string().nullish(),
  description: z.string().nullish(),
  inputSchema: z.record(z.string(), z.unknown()).nullish(),
  annotations: z.object({ readOnlyHint: z.unknown().optional(), idempotentHint: z.unknown().optional() }).nullish(),
});
export type Definition = z.infer<typeof Definition>;

function effectOf({ annotations }: Definition): Effect {
  if (annotations?.readOnlyHint === true) return 'read';
  return annotations?.idempotentHint === true ? 'idempotent-write' : 'side-effect';
}

export function toTool(connection: Connection, definition: Definition, held: HeldCalls | undefined): Tool {
  const { name, title, description, inputSchema } = definition;
  const { trustHints, requiresApproval, timeoutMs } = connection.config;
  const schema = (inputSchema ?? {}) as JsonObject;
  const effect = trustHints ? effectOf(definition) : 'side-effect';
  const send = senderOf(connection, name, schema);
  const tool = defineTool<JsonObject, unknown>({
    name: toolName(connection.name, name),
    description: description || title || name,
    input: objectSchema(schema),
    effect,
    requiresApproval: typeof requiresApproval === 'object' ? requiresApproval.includes(name) : requiresApproval,
    timeoutMs,
    async execute(input, context) {
      const result = await send(callParams(input, context), context);
      if (!InputRequired.safeParse(result).success) {
        return outputOf(result, effect, context.artifacts, connection.secrets);
      }
      throw new ActoviqError(
        'operation_failed',
        `The MCP server "${connection.name}" needs input. Set its elicitation.`,
      );
    },
  });
  return held ? withElicitation(tool, send, connection, held) : tool;
}
