import type { Stage } from '@actoviq/core';

export const STAGES = Object.keys({
  prepareInput: true,
  beforeRun: true,
  wrapModelCall: true,
  wrapModelAttempt: true,
  afterModelResponse: true,
  beforeToolCall: true,
  wrapToolCall: true,
  afterToolCall: true,
  beforeHandoff: true,
  afterTurn: true,
  finalizeOutput: true,
  afterRun: true,
  onError: true,
} satisfies Record<Stage, true>) as readonly Stage[];
