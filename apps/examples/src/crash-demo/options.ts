import { parseArgs } from 'node:util';

export interface Options {
  /** A real model, in place of the scripted one. */
  readonly model?: string;
  /** Leave the database and the ledger behind, to be looked at. */
  readonly keep?: boolean;
}

export function readOptions(): Options {
  const { values } = parseArgs({ options: { model: { type: 'string' }, keep: { type: 'boolean' } } });
  const { model } = values;
  if (model === undefined) return values;
  if (!/^openai\/\S+$/.test(model)) {
    throw new Error(`--model takes openai/<id>, such as openai/gpt-6-luna, not "${model}".`);
  }
  if (!process.env.OPENAI_API_KEY?.trim()) {
    throw new Error(`--model ${model} needs a key. Set OPENAI_API_KEY, or leave out --model to use the scripted one.`);
  }
  return values;
}
