import { type Agent, defineAgent, defineTool, type Item, type Model, type Schema, textMessage } from '@actoviq/core';
import { DELTA, type EchoInput, type Script } from '../sample/script.ts';

const usage = { inputTokens: 1, outputTokens: 1 };

function promptOf([first]: readonly Item[]): string {
  const part = first?.type === 'message' ? first.content[0] : undefined;
  return part?.type === 'text' ? part.text : '';
}

/** Does no more than the peers' scripted models do, so that only the runtime is measured. */
export const scriptedModel = (script: Script): Model => ({
  provider: 'bench',
  id: 'script',
  capabilities: {
    tools: true,
    structuredOutput: false,
    toolsWithOutput: false,
    forcedTool: false,
    sampling: false,
    reasoning: false,
    image: false,
    audio: false,
    document: false,
  },
  async *stream({ items }) {
    const { call, deltas, text } = await script.reply(promptOf(items), items.length);
    for (let sent = 0; sent < deltas; sent++) yield { type: 'text.delta', text: DELTA };
    const item: Item = call
      ? { type: 'tool-call', callId: call.id, name: call.name, arguments: call.json }
      : textMessage('assistant', text);
    yield { type: 'finish', items: [item], finishReason: call ? 'tool-calls' : 'stop', usage };
  },
});

/** All is left at its default but the turn limit. So the tool is a side effect, and its intent is journaled. */
export function scriptedAgent(script: Script, input: Schema<EchoInput>, model = scriptedModel(script)): Agent {
  const echo = defineTool({ name: 'echo', description: 'Echo', input, execute: (given) => script.echo(given) });
  return defineAgent({ id: 'bench', model, tools: [echo], limits: { maxTurns: script.plan.turns + 1 } });
}
