// What the kernel uses and plugins would otherwise write again.
export { systemClock } from './kernel/clock.ts';
export { cached } from './util/cached.ts';
export { digest } from './util/digest.ts';
export { messageOf } from './util/failure.ts';
export { fromJson, toJson } from './util/json.ts';
export { Queue } from './util/queue.ts';
export { describeIssues, jsonSchemaOf } from './util/validation.ts';
