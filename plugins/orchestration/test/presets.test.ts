import { memoryStore } from '@actoviq/core/runtime';
import { asTool, executorWithReviewer, panel, router, supervisor } from '@actoviq/orchestration';
import { scriptedModel } from '@actoviq/testing';
import { expect, it, vi } from 'vitest';
import * as z from 'zod';
import { agent, lastText, quickly, read, relay, testRuntime, tool } from './support.ts';

const down = agent('down', () => ({ failure: new Error('Down') }));

it('a panel shows its chair every answer and failure, and fails only as its policy says', async () => {
  const members = [agent('a', 'Yes'), down];
  const { answers, verdict } = await testRuntime().generate(
    panel({ id: 'p', members, chair: agent('chair', lastText) }),
    'Ship?',
  );
  expect(answers).toMatchObject({ a: { status: 'completed', output: 'Yes' }, down: { status: 'failed' } });
  expect(JSON.parse(verdict)).toEqual({ task: 'Ship?', answers });
  await expect(testRuntime().run(panel({ id: 'p', members, onFailure: 'fail-fast' }), 'Ship?')).rejects.toThrow('Down');
  await expect(testRuntime().run(panel({ id: 'p', members: [down] }), 'Ship?')).rejects.toThrow(
    /got no answer: .*Down/,
  );
  expect(() => panel({ id: 'p', members: [] })).toThrow('needs at least one agent');
  expect(() => panel({ id: 'p', members: [down, down] })).toThrow('two agents with one id');
});

it('a preset takes text, and so is a tool that takes a task', async () => {
  const team = panel({ id: 'team', members: [agent('echo', lastText)] });
  const { items } = await testRuntime().run(agent('lead', relay('team'), { tools: [asTool(team)] }), 'Ask them');
  expect(items[2].output.answers.echo.output).toBe('Go');
  await expect(testRuntime().run(team, 7)).rejects.toThrow('The input of "team" is invalid');
});

it('a ten-member team opens one set of services', async () => {
  const service = { open: vi.fn(() => 'pool'), close: vi.fn() };
  const inner = memoryStore();
  const store = { ...inner, open: vi.fn(() => inner.open()) };
  const provider = { name: 'p', model: vi.fn(() => scriptedModel(relay('query'))), close: vi.fn() };
  const tools = [tool('query', (_input, context) => context.service(service), read)];
  const members = Array.from({ length: 10 }, (_none, at) => agent(`m${at}`, '', { model: 'p/m', tools }));
  const runtime = testRuntime({ store, providers: [provider] });
  const { answers } = await runtime.generate(panel({ id: 'p', members, onFailure: 'fail-fast' }), 'Go');
  await runtime.close();
  expect(Object.values(answers)).toEqual(Array(10).fill({ status: 'completed', output: 'ok: pool' }));
  for (const once of [service.open, service.close, store.open, provider.model, provider.close])
    expect(once).toHaveBeenCalledOnce();
});

it('an executor revises until its reviewer approves, or the rounds run out', async () => {
  const executor = agent('executor', (request) => (lastText(request).includes('Add tests') ? 'tested' : 'draft'));
  const output = z.object({ approved: z.boolean(), feedback: z.string() });
  const reviewer = agent(
    'reviewer',
    (request) => JSON.stringify({ approved: lastText(request).includes('tested'), feedback: 'Add tests' }),
    { output },
  );
  const run = (maxRounds?) =>
    testRuntime().generate(executorWithReviewer({ id: 'e', executor, reviewer, maxRounds }), 'Fix it');
  expect(await run()).toMatchObject({ output: 'tested', approved: true, rounds: 2 });
  expect(await run(1)).toEqual({ output: 'draft', approved: false, feedback: 'Add tests', rounds: 1 });
  expect(() => executorWithReviewer({ id: 'e', executor, reviewer: executor })).toThrow('needs an output schema');
});

it('a router runs the one route that its model chooses, and has a bad choice mended', async () => {
  const model = scriptedModel(['{"route":"legal"}', '{"route":"billing"}']);
  const routes = [down, agent('billing', lastText, { description: 'Invoices' })];
  expect(await testRuntime().generate(router({ id: 'r', model, routes }), 'My bill')).toEqual({
    route: 'billing',
    output: 'My bill',
  });
  expect(JSON.stringify(model.requests[0])).toContain('- billing: Invoices');
});

it("a supervisor sees a worker's failure, or has it retried", async () => {
  const run = (delegation?) => {
    const workers = [agent('worker', [{ failure: new Error('Down') }, 'Up'])];
    return testRuntime().generate(
      supervisor({ id: 's', model: scriptedModel(relay('worker')), workers, delegation }),
      'Go',
    );
  };
  expect([await run(), await run({ retry: quickly })]).toEqual([expect.stringMatching(/^error: .*Down/), 'ok: Up']);
});
