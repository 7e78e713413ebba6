// A run's interruptions, put to the client's user.
import type { Decision, Interruption } from '@actoviq/core';
import type { ElicitRequestFormParams, ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';

export type Elicit = (form: ElicitRequestFormParams) => Promise<ElicitResult>;
type FormSchema = ElicitRequestFormParams['requestedSchema'];

const BY = 'mcp-client';
const Form = z.object({ message: z.string(), schema: z.looseObject({ type: z.literal('object') }) });
const FREE_TEXT: FormSchema = { type: 'object', properties: { answer: { type: 'string' } }, required: ['answer'] };
// A field of its own, since some clients accept an empty form without showing it.
const CONSENT: FormSchema = { type: 'object', properties: { approve: { type: 'boolean' } }, required: ['approve'] };

export async function answer({ id, input, reason }: Interruption, elicit: Elicit): Promise<Decision> {
  const form = Form.safeParse(input).data;
  const words = [reason, typeof input === 'string' ? input : JSON.stringify(input)].filter(Boolean).join('\n');
  const { action, content } = await elicit({
    message: form?.message ?? words,
    requestedSchema: (form?.schema as FormSchema | undefined) ?? FREE_TEXT,
  });
  if (action !== 'accept') return { id, by: BY, decision: 'reject', reason: 'The user did not answer.' };
  return { id, by: BY, decision: 'answer', value: form ? (content ?? {}) : content?.answer };
}

export async function approve({ id, name, input }: Interruption, elicit: Elicit): Promise<Decision> {
  const message = `Allow "${name}" with ${JSON.stringify(input)}?`;
  const { action, content } = await elicit({ message, requestedSchema: CONSENT });
  return { id, by: BY, decision: action === 'accept' && content?.approve === true ? 'approve' : 'reject' };
}
