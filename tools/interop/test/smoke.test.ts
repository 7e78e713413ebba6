import { isResult } from '@actoviq/core';
import { anthropic } from '@actoviq/provider-anthropic';
import { google } from '@actoviq/provider-google';
import { openai } from '@actoviq/provider-openai';
import { expect, it } from 'vitest';
import { smoke } from '../src/smoke.ts';
import { serve } from './support.ts';

const MODELS = ['openai/gpt-6-luna', 'anthropic/claude-haiku-5-5', 'google/gemini-3.8-flash'];

async function smoking(script) {
  const { url: baseURL } = await serve(script);
  return Array.fromAsync(
    smoke(
      [openai, anthropic, google].map((create) => create({ baseURL })),
      MODELS,
    ),
  );
}

it('the smoke test passes models that use the tool', async () => {
  const diligent = ({ items }) =>
    isResult(items.at(-1))
      ? JSON.stringify(items.at(-1).output)
      : { reasoning: 'Hm.', calls: [{ name: 'look_up', input: { locker: 1 } }] };
  expect(await smoking(diligent)).toEqual(MODELS);
});

it('the smoke test fails a model that guesses', async () => {
  await expect(smoking(['{"code":"1234"}'])).rejects.toThrow("did not give the tool's answer");
});
