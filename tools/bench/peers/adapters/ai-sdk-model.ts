// The model for the AI SDK, and for Mastra, which takes the same kind.
import type { LanguageModelV4, LanguageModelV4StreamPart } from '@ai-sdk/provider';
import type { Endpoint } from '../../src/sample/adapter.ts';
import { DELTA, MODEL, type Reply, type Script } from '../../src/sample/script.ts';

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

function* partsOf({ call, deltas }: Reply): Generator<LanguageModelV4StreamPart, void> {
  yield { type: 'stream-start', warnings: [] };
  if (call) {
    yield { type: 'tool-call', toolCallId: call.id, toolName: call.name, input: call.json };
  } else {
    yield { type: 'text-start', id: 't' };
    for (let sent = 0; sent < deltas; sent++) yield { type: 'text-delta', id: 't', delta: DELTA };
    yield { type: 'text-end', id: 't' };
  }
  yield { type: 'finish', finishReason: { unified: call ? 'tool-calls' : 'stop', raw: undefined }, usage };
}

const scriptedModel = (script: Script): LanguageModelV4 => ({
  specificationVersion: 'v4',
  provider: 'bench',
  modelId: 'script',
  supportedUrls: {},
  async doStream({ prompt }) {
    const first = prompt.find((message) => message.role === 'user')?.content[0];
    const parts = partsOf(await script.reply(first?.type === 'text' ? first.text : '', prompt.length));
    const stream = new ReadableStream<LanguageModelV4StreamPart>({
      pull(controller) {
        const { done, value } = parts.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    });
    return { stream };
  },
  doGenerate: () => Promise.reject(new Error('Every workload streams.')),
});

export async function modelFor(script: Script, http?: Endpoint): Promise<LanguageModelV4> {
  if (!http) return scriptedModel(script);
  const { createOpenAI } = await import('@ai-sdk/openai');
  const openai = createOpenAI({ baseURL: http.baseURL, apiKey: 'mock' });
  return http.api === 'chat' ? openai.chat(MODEL) : openai.responses(MODEL);
}
