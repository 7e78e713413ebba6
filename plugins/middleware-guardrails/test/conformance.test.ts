import { guardrails, injectionScreen, maxLength, redactSecrets } from '@actoviq/middleware-guardrails';
import { describeMiddleware } from '@actoviq/testing/conformance';

const checks = [redactSecrets({ patterns: [/Go|Seen|Done/] }), injectionScreen(), maxLength(100)];

describeMiddleware('guardrails', {
  create: () => guardrails({ input: checks, toolCall: checks, toolResult: checks, output: checks }),
});
