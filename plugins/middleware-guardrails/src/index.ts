export type { Check, Place } from './check.ts';
export { guardrails, type GuardrailsOptions } from './guardrails.ts';
export { injectionScreen } from './injection.ts';
export { modelJudge, type ModelJudgeOptions } from './judge.ts';
export { maxLength } from './length.ts';
export { type PersonalData, redactPersonalData } from './personal-data.ts';
export { redactSecrets } from './secrets.ts';
