import type { CallbackManagerForLLMRun } from '@langchain/core/callbacks/manager';
import { BaseChatModel } from '@langchain/core/language_models/chat_models';
import { AIMessageChunk, type BaseMessage } from '@langchain/core/messages';
import { ChatGenerationChunk, type ChatResult } from '@langchain/core/outputs';
import { createAgent, tool } from 'langchain';
import * as z from 'zod';
import type { Adapter, Endpoint } from '../../src/sample/adapter.ts';
import { DELTA, type EchoInput, MODEL, type Script } from '../../src/sample/script.ts';

/** Not `message.text`: that getter converts the content blocks on every read. */
function textOf({ content }: BaseMessage): string {
  const text = typeof content === 'string' ? content : content[0]?.text;
  return typeof text === 'string' ? text : '';
}

class ScriptedModel extends BaseChatModel {
  readonly #script: Script;

  constructor(script: Script) {
    super({});
    this.#script = script;
  }

  _llmType(): string {
    return 'script';
  }

  override bindTools(): this {
    return this;
  }

  _generate(): Promise<ChatResult> {
    return Promise.reject(new Error('Every workload streams.'));
  }

  override async *_streamResponseChunks(
    messages: BaseMessage[],
    _options: unknown,
    callbacks?: CallbackManagerForLLMRun,
  ): AsyncGenerator<ChatGenerationChunk> {
    const prompt = messages.find(({ type }) => type === 'human');
    const { call, deltas } = await this.#script.reply(prompt ? textOf(prompt) : '', messages.length);
    const text = call ? '' : DELTA;
    for (let left = call ? 1 : deltas; left > 0; left--) {
      const message = new AIMessageChunk({
        content: text,
        tool_call_chunks: call && [
          { type: 'tool_call_chunk', index: 0, id: call.id, name: call.name, args: call.json },
        ],
      });
      const chunk = new ChatGenerationChunk({ text, message });
      yield chunk;
      await callbacks?.handleLLMNewToken(text, undefined, undefined, undefined, undefined, { chunk });
    }
  }
}

async function openaiModel({ baseURL, api }: Endpoint): Promise<BaseChatModel> {
  const { ChatOpenAI } = await import('@langchain/openai');
  const useResponsesApi = api === 'responses';
  return new ChatOpenAI({ model: MODEL, apiKey: 'mock', useResponsesApi, configuration: { baseURL } });
}

export const create: Adapter = async ({ script, http, database }) => {
  const model = http ? await openaiModel(http) : new ScriptedModel(script);
  const checkpointer = database
    ? (await import('@langchain/langgraph-checkpoint-sqlite')).SqliteSaver.fromConnString(database)
    : undefined;
  const echo = tool(async (input: EchoInput) => script.echo(input), {
    name: 'echo',
    description: 'Echo',
    schema: z.object({ i: z.number() }),
  });
  const agent = createAgent({ model, tools: [echo], checkpointer });
  return {
    async run(prompt, onDelta) {
      const stream = await agent.stream(
        { messages: [{ role: 'user', content: prompt }] },
        {
          streamMode: ['messages', 'values'],
          recursionLimit: 2 * script.plan.turns + 10,
          // The default, "async", would let a tool run before the step that called it is saved.
          ...(checkpointer && { durability: 'sync', configurable: { thread_id: prompt } }),
        },
      );
      let messages: BaseMessage[] = [];
      for await (const [mode, data] of stream) {
        if (mode === 'values') messages = data.messages;
        else if (data[0].type === 'ai' && textOf(data[0])) onDelta(textOf(data[0]));
      }
      return messages.at(-1)?.text ?? '';
    },
    close: () => checkpointer?.db.close(),
  };
};
