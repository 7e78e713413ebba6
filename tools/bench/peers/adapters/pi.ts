import { Agent, type AgentTool, type StreamFn } from '@earendil-works/pi-agent-core';
import {
  type AssistantMessage,
  type AssistantMessageEventStream,
  createAssistantMessageEventStream,
  type Model,
} from '@earendil-works/pi-ai';
import type { Adapter, Endpoint } from '../../src/sample/adapter.ts';
import { DELTA, ECHO_SCHEMA, type EchoInput, type Reply, type Script } from '../../src/sample/script.ts';
import { cost, describeModel, textOf } from './pi-model.ts';

async function play({ call, deltas }: Reply, model: Model<string>, stream: AssistantMessageEventStream): Promise<void> {
  const reason = call ? 'toolUse' : 'stop';
  const partial: AssistantMessage = {
    role: 'assistant',
    content: [],
    api: model.api,
    provider: model.provider,
    model: model.id,
    usage: { ...cost, input: 1, output: 1, totalTokens: 2, cost: { ...cost, total: 0 } },
    stopReason: reason,
    timestamp: Date.now(),
  };
  stream.push({ type: 'start', partial });
  if (call) {
    const toolCall = { type: 'toolCall', id: call.id, name: call.name, arguments: { i: call.input.i } } as const;
    partial.content.push(toolCall);
    stream.push({ type: 'toolcall_start', contentIndex: 0, partial });
    stream.push({ type: 'toolcall_end', contentIndex: 0, toolCall, partial });
  } else {
    const block = { type: 'text' as const, text: '' };
    partial.content.push(block);
    stream.push({ type: 'text_start', contentIndex: 0, partial });
    for (let sent = 1; sent <= deltas; sent++) {
      block.text += DELTA;
      stream.push({ type: 'text_delta', contentIndex: 0, delta: DELTA, partial });
      // The stream has no backpressure, so let the reader drain it.
      if (sent % 100 === 0) await new Promise(setImmediate);
    }
    stream.push({ type: 'text_end', contentIndex: 0, content: block.text, partial });
  }
  stream.push({ type: 'done', reason, message: partial });
}

function scriptedStream(script: Script): StreamFn {
  return (model, { messages }) => {
    const stream = createAssistantMessageEventStream();
    const prompt = textOf(messages.find(({ role }) => role === 'user'));
    void script.reply(prompt, messages.length).then((reply) => play(reply, model, stream));
    return stream;
  };
}

async function openaiStream({ api }: Endpoint): Promise<StreamFn> {
  const { streamSimple } = await (api === 'chat'
    ? import('@earendil-works/pi-ai/api/openai-completions')
    : import('@earendil-works/pi-ai/api/openai-responses'));
  return streamSimple as StreamFn;
}

export const create: Adapter = async ({ script, http }) => {
  const model = describeModel(http);
  const streamFn = http ? await openaiStream(http) : scriptedStream(script);
  const echo: AgentTool = {
    name: 'echo',
    label: 'echo',
    description: 'Echo',
    parameters: ECHO_SCHEMA,
    execute: async (_id, input) => ({
      content: [{ type: 'text', text: script.echo(input as EchoInput) }],
      details: {},
    }),
  };
  return {
    async run(prompt, onDelta) {
      // One Agent is one conversation.
      const agent = new Agent({ initialState: { model, tools: [echo] }, streamFn, getApiKey: () => 'mock' });
      agent.subscribe((event) => {
        if (event.type !== 'message_update') return;
        if (event.assistantMessageEvent.type === 'text_delta') onDelta(event.assistantMessageEvent.delta);
      });
      await agent.prompt(prompt);
      if (agent.state.errorMessage) throw new Error(agent.state.errorMessage);
      return textOf(agent.state.messages.at(-1));
    },
  };
};
