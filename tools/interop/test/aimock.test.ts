import { defineAgent } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { LLMock } from '@copilotkit/aimock';
import { expect, it, onTestFinished } from 'vitest';
import { NAMES, PROTOCOLS, spyTool } from './support.ts';

it.for(NAMES)('%s runs a tool loop against an independent mock', async (name) => {
  const mock = new LLMock({ host: '127.0.0.1', port: 0 });
  const hasResult = ({ messages }) =>
    messages.some(({ role, content }) => role === 'tool' && content.includes('sunny'));
  mock.on({ predicate: hasResult }, { content: 'It is sunny in Oslo.' });
  mock.onMessage('weather', { toolCalls: [{ name: 'weather', arguments: { city: 'Oslo' } }] });
  const url = await mock.start();
  const runtime = createRuntime({});
  onTestFinished(() => runtime.close().then(() => mock.stop()));

  const { tool, inputs } = spyTool('weather', undefined, 'sunny');
  const model = PROTOCOLS[name]({ baseURL: `${url}/${name === 'gemini' ? 'v1beta' : 'v1'}` });
  const { text } = await runtime.run(defineAgent({ id: 'agent', model, tools: [tool] }), 'What is the weather?');
  expect([text, inputs]).toEqual(['It is sunny in Oslo.', [{ city: 'Oslo' }]]);
});
