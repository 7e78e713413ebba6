// Reading the model's answer, and sending it back when it is cut off or invalid.
import { type CallItem, textMessage, textOf } from '../contracts/item.ts';
import type { ModelResponse } from '../contracts/model.ts';
import type { Schema, Validation } from '../contracts/schema.ts';
import { ActoviqError } from '../errors.ts';
import { resultOf } from '../util/results.ts';
import { describeIssues, parseArguments } from '../util/validation.ts';
import type { Conversation } from './conversation.ts';
import { passGuardrails } from './guardrails.ts';

export interface Answer {
  readonly output: unknown;
}

/** Some vendors report a plain stop although the last call's JSON is unfinished. Throws if the model refused. */
export function isCut({ items, finishReason }: ModelResponse, calls: readonly CallItem[]): boolean {
  const refusal = items.find((item) => item.type === 'refusal');
  if (refusal || finishReason === 'content-filter') {
    throw new ActoviqError('model_refused', `The model refused: ${refusal?.text || 'a content filter stopped it.'}`);
  }
  const last = calls.at(-1);
  return (
    finishReason === 'length' || finishReason === 'other' || (!!last && parseArguments(last.arguments) === undefined)
  );
}

/** Nothing in a cut response is run, not even the calls that look whole. */
export async function recoverFromCut(
  talk: Conversation,
  response: ModelResponse,
  calls: readonly CallItem[],
): Promise<void> {
  talk.spendRepair('output_limit', 'Its output is still cut off. Raise settings.maxOutputTokens, or ask for less.');
  if (calls.length > 0) {
    const notice = 'Not run: your output was cut off, or its JSON was unfinished. Send it again, in smaller parts.';
    return talk.sendBack(calls.map((call) => resultOf(call, 'not-run', notice)));
  }
  // Prose can be continued. JSON that is held to a schema would start over.
  if (!talk.outputSchema) talk.carriedText += textOf(response.items);
  const remedy = talk.outputSchema
    ? 'Give the whole answer again, more briefly.'
    : 'Go on from exactly where it stopped.';
  return talk.sendBack([textMessage('user', `Your output was cut off. ${remedy}`)]);
}

async function parseOutput(schema: Schema, text: string): Promise<Validation<unknown>> {
  let json: unknown;
  try {
    json = JSON.parse(text.trim().replace(/^```(?:json)?|```$/g, ''));
  } catch {
    return { issues: [{ message: 'it is not JSON' }] };
  }
  return schema['~standard'].validate(json);
}

async function guardAnswer(
  talk: Conversation,
  { items }: ModelResponse,
  output: unknown,
  text: string,
): Promise<Answer> {
  const guardrails = talk.isPast && !talk.isHolding ? [] : talk.outputGuardrails;
  const passed = await passGuardrails(talk.ctx.scope(`${talk.turn}`), guardrails, output);
  if (passed !== output) text = typeof passed === 'string' && !talk.outputSchema ? passed : JSON.stringify(passed);
  if (talk.isHolding) await talk.release(text === textOf(items) ? items : [textMessage('assistant', text)], text);
  return { output: passed };
}

/** Guardrails judge answers, so what the model says along the way can pass none, and only the model sees it. */
export function releaseWithoutText(talk: Conversation, { items }: ModelResponse): Promise<unknown> {
  return talk.release(items.filter(({ type }) => type !== 'message'));
}

/** Resolves to nothing if the model has been sent back to mend its answer. */
export async function readAnswer(talk: Conversation, response: ModelResponse): Promise<Answer | undefined> {
  const { outputSchema } = talk;
  const text = talk.carriedText + textOf(response.items);
  const parsed = outputSchema ? await parseOutput(outputSchema, text) : { value: text };
  if (parsed.issues) {
    const problem = `The answer does not fit the schema: ${describeIssues(parsed.issues)}.`;
    talk.spendRepair('invalid_output', problem);
    talk.wasInvalid = true;
    await talk.sendBack([textMessage('user', `${problem} Answer again, with JSON alone.`)]);
    return undefined;
  }
  talk.resetRepairs();
  return talk.isHolding || talk.outputGuardrails.length > 0
    ? guardAnswer(talk, response, parsed.value, text)
    : { output: parsed.value };
}

/** The answer of a run that a hook stops. The caller's types and the agent's guardrails hold for it too. */
export async function stopWith(
  talk: Conversation,
  output: unknown,
  answer: Answer | undefined,
  text: string,
): Promise<Answer> {
  if (output === undefined && answer) return answer;
  const checked = (await talk.outputSchema?.['~standard'].validate(output)) ?? { value: output ?? text };
  if (checked.issues) {
    throw new ActoviqError(
      'invalid_output',
      `An afterTurn hook stopped the run with an invalid output: ${describeIssues(checked.issues)}.`,
    );
  }
  return { output: await passGuardrails(talk.ctx.scope(talk.key('stop')), talk.outputGuardrails, checked.value) };
}
