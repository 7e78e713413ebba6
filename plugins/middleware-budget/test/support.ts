import { createRuntime } from '@actoviq/core/runtime';
import { onTestFinished } from 'vitest';

export function testRuntime(middleware, options = {}) {
  const runtime = createRuntime({ middleware: [middleware], ...options });
  onTestFinished(() => runtime.close());
  return runtime;
}

export async function statusOf(limits, runtime, payer = {}) {
  return limits.status({ records: await runtime.records(), ...payer });
}
