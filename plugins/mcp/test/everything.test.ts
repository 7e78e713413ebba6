import { fileURLToPath } from 'node:url';
import { defineProgram, isResult, textOf } from '@actoviq/core';
import { expect, test, vi } from 'vitest';
import { mcp } from '../src/index.ts';
import { caller, drive, openRuntime } from './support/harness.ts';

test('server-everything works end to end over stdio', async () => {
  vi.stubEnv('OPENAI_API_KEY', 'not-for-servers');
  const script = fileURLToPath(import.meta.resolve('@modelcontextprotocol/server-everything/dist/index.js'));
  const settings = { resources: true, prompts: true, elicitation: true, env: { GIVEN: 'yes' } };
  const toolset = mcp({ servers: { all: { command: process.execPath, args: [script, 'stdio'], ...settings } } });
  const runtime = openRuntime();
  const uri = 'demo://resource/dynamic/text/1';
  const { results, progress, diagnostics } = await drive(
    runtime,
    caller(
      toolset,
      ['all__echo', { message: 'héllo' }],
      ['all__get-sum', { a: 'one', b: 2 }],
      ['all__get-tiny-image'],
      ['all__get-structured-content', { location: 'Chicago' }],
      ['all__trigger-long-running-operation', { duration: 0.2, steps: 2 }],
      ['all__list_resources'],
      ['all__read_resource', { uri }],
      ['all__list_prompts'],
      ['all__get_prompt', { name: 'args-prompt', arguments: { city: 'Oslo' } }],
      ['all__get-env'],
    ),
  );
  expect(diagnostics).toEqual([]);
  expect(results).toMatchObject([
    { output: 'Echo: héllo' },
    { status: 'error', output: expect.stringContaining('are invalid') },
    { content: expect.arrayContaining([expect.objectContaining({ type: 'image', mediaType: 'image/png' })]) },
    { output: { temperature: expect.any(Number) } },
    { status: 'ok' },
    {
      output: {
        resources: expect.arrayContaining([expect.anything()]),
        templates: expect.arrayContaining([expect.anything()]),
      },
    },
    { output: expect.stringContaining('Resource 1') },
    { output: expect.arrayContaining([expect.objectContaining({ name: 'args-prompt' })]) },
    { output: expect.stringContaining('Oslo') },
    { output: expect.stringContaining('"GIVEN": "yes"') },
  ]);
  expect(results.at(-1).output).not.toContain('not-for-servers');
  expect(progress).toContain('1/2\n');

  const { runId, interruptions } = await drive(runtime, caller(toolset, ['all__trigger-elicitation-request']));
  const answered = await runtime.resume(runId, [
    { id: interruptions[0].id, decision: 'answer', value: { name: 'Tester' } },
  ]).result;
  expect(answered.items.find(isResult)?.output).toContain('Tester');

  const reader = defineProgram({
    id: 'reader',
    run: (_input, ctx) =>
      ctx.operation('read', async (step) => [
        textOf(await toolset.prompt(step, 'all', 'args-prompt', { city: 'Oslo' })),
        await toolset.resource(step, 'all', uri),
      ]),
  });
  expect(await runtime.generate(reader, null)).toEqual([
    expect.stringContaining('Oslo'),
    [{ type: 'text', text: expect.stringContaining('Resource 1') }],
  ]);
});
