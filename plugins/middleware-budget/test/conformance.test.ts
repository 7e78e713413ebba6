import { budget } from '@actoviq/middleware-budget';
import { describeMiddleware } from '@actoviq/testing/conformance';

describeMiddleware('budget', {
  create: () =>
    budget({
      tokens: 1_000_000,
      toolCalls: 2,
      tenant: { daily: { usd: 100 } },
      prices: { 'scripted/model': { input: 1, output: 1 } },
    }),
});
