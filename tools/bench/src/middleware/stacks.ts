/** `all-sdk` also runs the OpenTelemetry SDK, which records every span and metric and exports none. */
export const STACKS = [
  'none',
  'budget',
  'permissions',
  'guardrails',
  'compaction',
  'resilience',
  'otel',
  'all',
  'all-sdk',
] as const;

export type Stack = (typeof STACKS)[number];
