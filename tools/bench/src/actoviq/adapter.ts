import type { ModelProvider, Schema } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import type { OpenAIOptions } from '@actoviq/provider-openai/fetch';
import type { Adapter } from '../sample/adapter.ts';
import { type EchoInput, MODEL } from '../sample/script.ts';
import { scriptedAgent } from './scripted-agent.ts';

type LoadProvider = () => Promise<{ openai: (options: OpenAIOptions) => ModelProvider }>;

const overFetch: LoadProvider = () => import('@actoviq/provider-openai/fetch');

/** Plugins are loaded only by the workloads that use them, as the peers' are. */
export function actoviqAdapter(input: Schema<EchoInput>, loadProvider = overFetch): Adapter {
  return async ({ script, http, database }) => {
    const model = http && (await loadProvider()).openai({ ...http, apiKey: 'mock' }).model(MODEL);
    const store = database ? (await import('@actoviq/store-sqlite')).sqlite({ path: database }) : undefined;
    const agent = scriptedAgent(script, input, model);
    const runtime = createRuntime({ store });
    return {
      async run(prompt, onDelta) {
        const handle = runtime.stream(agent, prompt);
        for await (const event of handle) if (event.type === 'text.delta') onDelta(event.data.text);
        return (await handle.result).text;
      },
      close: () => runtime.close(),
    };
  };
}
