// The live smoke test. It calls the real services whose keys are in the environment, and nothing else runs it.
import { anthropic } from '@actoviq/provider-anthropic';
import { google } from '@actoviq/provider-google';
import { openai } from '@actoviq/provider-openai';
import { smoke } from './smoke.ts';

const MODELS = {
  OPENAI_API_KEY: 'openai/gpt-6-luna',
  ANTHROPIC_API_KEY: 'anthropic/claude-haiku-5-5',
  GEMINI_API_KEY: 'google/gemini-3.8-flash',
};

const named = process.argv.slice(2);
const withKeys = Object.entries(MODELS).flatMap(([variable, model]) => (process.env[variable] ? model : []));
const models = named.length > 0 ? named : withKeys;
if (models.length === 0) {
  console.error(`Set at least one of ${Object.keys(MODELS).join(', ')}.`);
  process.exit(2);
}

// The second round has each model take up its own reasoning again, after the others have spoken.
for await (const model of smoke([openai(), anthropic(), google()], [...models, ...models])) console.log(`ok ${model}`);
