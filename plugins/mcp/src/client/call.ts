import type { JsonObject, ToolContext } from '@actoviq/core';
import * as z from 'zod';
import type { Connection } from './connection.ts';
import type { Progress } from './seam.ts';

/** An `elicitation/create` request: a form, or a page to visit. */
export const Question = z.object({
  message: z.string(),
  requestedSchema: z.record(z.string(), z.json()).optional(),
  url: z.string().optional(),
});
export type Question = z.infer<typeof Question>;

export interface Reply {
  readonly action: 'accept' | 'decline' | 'cancel';
  readonly content?: JsonObject;
}

/** How a stateless server asks: it ends the request, and is sent it again with the replies. */
export const InputRequired = z.object({
  resultType: z.literal('input_required'),
  inputRequests: z.record(z.string(), z.object({ method: z.string(), params: z.unknown().optional() })).optional(),
  requestState: z.string().optional(),
});

/** Whoever waits for a call. */
export interface Waiter {
  readonly signal: AbortSignal;
  readonly progress: (text: string) => void;
}

/** Sends `tools/call` for one tool. */
export type Send = (params: object, waiter: Waiter) => Promise<unknown>;

/** The `operationId` lets a server that looks for it deduplicate. */
export function callParams(input: JsonObject, { operationId }: ToolContext): object {
  return { arguments: input, _meta: { 'actoviq/operationId': operationId } };
}

function progressText({ progress, total, message }: Progress): string {
  return `${message ?? (total === undefined ? progress : `${progress}/${total}`)}\n`;
}

export function senderOf(connection: Connection, name: string, inputSchema: object): Send {
  const toolDefinition = { name, inputSchema };
  return (params, { signal, progress }) => {
    const onprogress = (step: Progress): void => progress(progressText(step));
    return connection.request('tools/call', { name, ...params }, { signal, onprogress, toolDefinition });
  };
}
