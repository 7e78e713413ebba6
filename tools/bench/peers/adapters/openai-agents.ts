import { Agent, type Model, type ModelRequest, OpenAIProvider, type protocol, Runner, tool } from '@openai/agents';
import * as z from 'zod';
import type { Adapter } from '../../src/sample/adapter.ts';
import { DELTA, MODEL, type Reply, type Script } from '../../src/sample/script.ts';

const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };

function replyTo({ input }: ModelRequest, script: Script): Promise<Reply> {
  if (typeof input === 'string') return script.reply(input, 1);
  const prompt = input[0] && 'content' in input[0] ? input[0].content : undefined;
  return script.reply(typeof prompt === 'string' ? prompt : '', input.length);
}

const itemOf = ({ call, text }: Reply): protocol.OutputModelItem =>
  call
    ? { type: 'function_call', callId: call.id, name: call.name, arguments: call.json, status: 'completed' }
    : { type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text }] };

const scriptedModel = (script: Script): Model => ({
  async *getStreamedResponse(request) {
    const reply = await replyTo(request, script);
    yield { type: 'response_started' };
    for (let sent = 0; sent < reply.deltas; sent++) yield { type: 'output_text_delta', delta: DELTA };
    yield { type: 'response_done', response: { id: `resp_${reply.call?.id}`, usage, output: [itemOf(reply)] } };
  },
  getResponse: () => Promise.reject(new Error('Every workload streams.')),
});

export const create: Adapter = async ({ script, http }) => {
  const provider =
    http && new OpenAIProvider({ baseURL: http.baseURL, apiKey: 'mock', useResponses: http.api === 'responses' });
  const model = provider ? await provider.getModel(MODEL) : scriptedModel(script);
  const echo = tool({
    name: 'echo',
    description: 'Echo',
    parameters: z.object({ i: z.number() }),
    execute: async (input) => script.echo(input),
  });
  const agent = new Agent({ name: 'bench', model, tools: [echo] });
  const runner = new Runner({ tracingDisabled: true });
  return {
    async run(prompt, onDelta) {
      const result = await runner.run(agent, prompt, { stream: true, maxTurns: script.plan.turns + 1 });
      for await (const event of result) {
        if (event.type === 'raw_model_stream_event' && event.data.type === 'output_text_delta')
          onDelta(event.data.delta);
      }
      await result.completed;
      return result.finalOutput ?? '';
    },
  };
};
