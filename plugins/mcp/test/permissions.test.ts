import { permissions } from '@actoviq/middleware-permissions';
import { describe, expect, test } from 'vitest';
import { mcp } from '../src/index.ts';
import { caller, drive, fakeServer, openRuntime, text } from './support/harness.ts';

const decideAll = ({ interruptions }, decision) => interruptions.map(({ id }) => ({ id, ...decision }));

describe.for([
  { route: 'directly', search: false, elicitation: false },
  { route: 'through search', search: true, elicitation: false },
  { route: 'on an eliciting server', search: false, elicitation: true },
  { route: 'through search, on an eliciting server', search: true, elicitation: true },
])('permissions bind a tool that is called $route', ({ search, elicitation }) => {
  async function run(options, calls, trustHints = true) {
    const reached: string[] = [];
    const noting = (name) => (input) => (reached.push(`${name} ${input.path}`), text('ok'));
    const server = fakeServer({
      read: { run: noting('read'), annotations: { readOnlyHint: true } },
      write: noting('write'),
    });
    const toolset = mcp({ servers: { s: { server, trustHints, elicitation } }, searchAbove: search ? 0 : 100 });
    const routed = calls.map(([name, path]) =>
      search ? ['mcp_call', { name, arguments: { path } }] : [name, { path }],
    );
    const runtime = openRuntime({ middleware: [permissions(options)] });
    return { ...(await drive(runtime, caller(toolset, ...routed))), runtime, reached };
  }

  test('a deny rule, by name and argument', async () => {
    const rules = [
      { decision: 'allow', tool: 's__*' },
      { decision: 'deny', tool: 's__write', input: { path: '.env' }, reason: 'Off limits.' },
    ];
    const { results, reached } = await run({ rules }, [
      ['s__write', '.env'],
      ['s__write', 'notes'],
    ]);
    expect(results).toMatchObject([{ output: expect.stringContaining('Off limits.') }, { status: 'ok' }]);
    expect(reached).toEqual(['write notes']);
  });

  test('read-only mode, which believes a hint only if the host does', async () => {
    const calls = [
      ['s__write', 'a'],
      ['s__read', 'a'],
    ];
    const trusting = await run({ mode: 'read-only' }, calls);
    expect(trusting.results).toMatchObject([{ output: expect.stringContaining('read-only') }, { status: 'ok' }]);
    expect(trusting.reached).toEqual(['read a']);
    expect((await run({ mode: 'read-only' }, calls, false)).reached).toEqual([]);
  });

  test('the default mode, which asks before a write', async () => {
    const asked = await run({}, [['s__write', 'a']]);
    expect(asked.interruptions).toMatchObject([{ kind: 'approval', name: 's__write', input: { path: 'a' } }]);
    expect(asked.reached).toEqual([]);
    const done = await asked.runtime.resume(asked.runId, decideAll(asked, { decision: 'approve' })).result;
    expect([done.status, asked.reached]).toEqual(['completed', ['write a']]);
  });
});

test('an answer does not reach a waiting server once the run has become read-only', async () => {
  const replies: string[] = [];
  async function book(_input, { server, requestId }) {
    const form = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } };
    replies.push((await server.elicitInput(form, { relatedRequestId: requestId })).action);
    return text('Booked.');
  }
  let mode = 'default';
  const rules = [{ decision: 'allow', tool: 's__book' }];
  const runtime = openRuntime({ middleware: [permissions({ mode: () => mode, rules })] });
  const toolset = mcp({ servers: { s: { server: fakeServer({ book }), elicitation: true } } });
  const asked = await drive(runtime, caller(toolset, ['s__book']));
  expect(asked.interruptions).toMatchObject([{ kind: 'question' }]);
  mode = 'read-only';
  const { items } = await runtime.resume(asked.runId, decideAll(asked, { decision: 'answer', value: {} })).result;
  expect(items).toContainEqual(expect.objectContaining({ output: expect.stringContaining('read-only') }));
  expect(replies).toEqual([]);
});
