import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { byText, pathsOf } from './agents.ts';

/** Runs each action in a process of its own, and resolves to what an OTLP receiver on loopback got from them. */
async function exportedBy(...actions) {
  const [spans, metrics] = [[], []];
  const receiver = createServer((request, response) => {
    void json(request).then(({ resourceSpans = [], resourceMetrics = [] }) => {
      spans.push(...resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)));
      metrics.push(...resourceMetrics.flatMap(({ scopeMetrics }) => scopeMetrics.flatMap((scope) => scope.metrics)));
      response.setHeader('content-type', 'application/json').end('{}');
    });
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'otel-'));
  onTestFinished(() => {
    receiver.close();
    rmSync(folder, { recursive: true });
  });

  const script = fileURLToPath(import.meta.resolve('./host-process.ts'));
  for (const action of actions) {
    const args = [script, `http://127.0.0.1:${receiver.address().port}`, join(folder, 'runs.db'), action];
    const ending = await once(spawn(process.execPath, args, { stdio: 'inherit' }), 'exit');
    expect(ending).toEqual(action.endsWith('die') ? [null, 'SIGKILL'] : [0, null]);
  }
  return { spans, metrics };
}

const BOSS = 'invoke_agent boss';
const DELEGATE = `${BOSS} > execute_tool delegate`;
const CLERK = `${DELEGATE} > invoke_agent clerk`;
const UNTIL_APPROVAL = [BOSS, `${BOSS} > chat boss`, DELEGATE, CLERK, `${CLERK} > chat clerk`];
const AFTER_APPROVAL = [...UNTIL_APPROVAL, `${CLERK} > execute_tool pay`];
const treeUnder = (root, ...beside) =>
  [...beside, root, ...[...UNTIL_APPROVAL, ...AFTER_APPROVAL].map((path) => `${root} > ${path}`)].sort(byText);

it("keeps a run and its child in one trace, under the host's span, when another process resumes it", async () => {
  const { spans, metrics } = await exportedBy('start', 'approve');
  expect(pathsOf(spans)).toEqual(treeUnder('start', 'approve'));
  const approval = spans.find(({ name }) => name === 'approve');
  expect(new Set(spans.filter((span) => span !== approval).map(({ traceId }) => traceId)).size).toBe(1);
  expect(spans.findLast(({ name }) => name === BOSS).links).toMatchObject([{ spanId: approval.spanId }]);

  const points = (name) =>
    metrics.filter((metric) => metric.name === name).flatMap(({ histogram }) => histogram.dataPoints);
  expect(points('gen_ai.client.token.usage').reduce((total, { sum }) => total + sum, 0)).toBe(4 * 15);
  expect(points('gen_ai.client.operation.duration').reduce((total, { count }) => total + Number(count), 0)).toBe(11);
}, 120_000);

it("puts a submitted run under the submitter's span, and not the worker's", async () => {
  const { spans } = await exportedBy('submit', 'work', 'approve');
  expect(pathsOf(spans)).toEqual(treeUnder('submit', 'approve', 'work'));
}, 120_000);

it('goes on in the same trace after SIGKILL', async () => {
  const { spans } = await exportedBy('start', 'approve-and-die', 'resume');
  expect(pathsOf(spans)).toEqual(treeUnder('start', 'resume'));
}, 120_000);
