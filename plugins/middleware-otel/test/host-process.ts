// One process of a host that exports over OTLP. Arguments: the receiver's URL, a database, and what to do.
import { createRuntime } from '@actoviq/core/runtime';
import { sqlite } from '@actoviq/store-sqlite';
import { context, metrics, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { OTLPMetricExporter } from '@opentelemetry/exporter-metrics-otlp-http';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { MeterProvider, PeriodicExportingMetricReader } from '@opentelemetry/sdk-metrics';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { otel } from '../src/index.ts';
import { team } from './agents.ts';

const [url, path, action] = process.argv.slice(2);

// Before the SDK is registered, as happens in hosts that load it late.
const middleware = [otel()];

const exporter = new OTLPTraceExporter({ url: `${url}/v1/traces` });
const traces = new TracerProvider({ spanProcessors: [new BatchSpanProcessor({ exporter })] });
const reader = new PeriodicExportingMetricReader({ exporter: new OTLPMetricExporter({ url: `${url}/v1/metrics` }) });
const meters = new MeterProvider({ readers: [reader] });
context.setGlobalContextManager(new AsyncLocalStorageContextManager());
trace.setGlobalTracerProvider(traces);
metrics.setGlobalMeterProvider(meters);

const boss = team(async () => {
  if (action !== 'approve-and-die') return 'Paid.';
  await traces.forceFlush();
  return process.kill(process.pid, 'SIGKILL');
});
const runtime = createRuntime({ store: sqlite({ path }), middleware, agents: [boss], leaseMs: 2000 });

async function approve() {
  const { interruptions } = await runtime.runs.get('run');
  await runtime.resume('run', [{ id: interruptions[0].id, decision: 'approve' }]).result;
}

const actions = {
  start: () => runtime.run(boss, 'Go.', { runId: 'run' }),
  submit: () => runtime.submit(boss, 'Go.', { runId: 'run' }),
  work: async () => (await runtime.claim(1))[0].result,
  resume: () => runtime.resume('run').result,
  approve,
  'approve-and-die': approve,
};
await trace.getTracer('host').startActiveSpan(action, (span) => actions[action]().finally(() => span.end()));
await runtime.close();
await Promise.all([traces.shutdown(), meters.shutdown()]);
