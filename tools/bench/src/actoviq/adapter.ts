import type { Schema } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import type { Adapter } from '../sample/adapter.ts';
import type { EchoInput } from '../sample/script.ts';
import { scriptedAgent } from './scripted-agent.ts';

export function actoviqAdapter(input: Schema<EchoInput>): Adapter {
  return async ({ script, database }) => {
    const agent = scriptedAgent(script, input);
    const store = database ? (await import('@actoviq/store-sqlite')).sqlite({ path: database }) : undefined;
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
