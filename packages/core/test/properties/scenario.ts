// What a property test makes up: a tree of steps, and the things that go wrong while it runs.
import fc from 'fast-check';

export interface Work {
  readonly kind: 'operation' | 'tool';
  readonly effect: 'read' | 'idempotent-write' | 'side-effect';
  /** How long the other side takes. Past `TIMEOUT_MS` the attempt times out, and the request still lands. */
  readonly ms: number;
  /** What becomes of the first attempt. Later ones succeed. */
  readonly first: 'ok' | 'refused' | 'request-lost' | 'reply-lost' | 'hang';
  readonly reconciles: boolean;
  /** A tool needs approval. An operation is retried. */
  readonly guarded: boolean;
}

export interface Turn {
  readonly calls: readonly Plan[];
  readonly first: 'ok' | 'cut' | 'hang';
}

export type Plan =
  | Work
  | { readonly kind: 'timer'; readonly ms: number }
  | { readonly kind: 'question' | 'message'; readonly timeoutMs: number | undefined }
  | { readonly kind: 'sequence' | 'all' | 'race' | 'composite'; readonly plans: readonly Plan[] }
  | { readonly kind: 'child' | 'detached' | 'awaited'; readonly plan: Plan }
  | { readonly kind: 'agent'; readonly turns: readonly Turn[] };

export const FAULTS = [
  'crash',
  'pause',
  'close',
  'rival',
  'cancel',
  'cancel-handle',
  'cancel-child',
  'steer',
  'write-fails',
  'reply-fails',
  'disk-full',
  'call-fails',
  'next-message',
  'supersede',
] as const;

export interface Fault {
  readonly kind: (typeof FAULTS)[number];
  /** How many moments after the fault before it. A moment is either side of a store call, a model call or an effect. */
  readonly after: number;
}

export interface Scenario {
  readonly plan: Plan;
  readonly faults: readonly Fault[];
  readonly durable: boolean;
  readonly submitted: boolean;
  readonly middleware: boolean;
  readonly limit: 'none' | 'run-timeout' | 'deadline' | 'one-at-a-time';
  /** Used in turn, for each store call. -1 answers in the same task. */
  readonly latencies: readonly number[];
  /** Used in turn, for each approval. */
  readonly approvals: readonly boolean[];
}

export const TIMEOUT_MS = 2000;
export const SETTLE_MS = 1000;
export const LEASE_MS = 3000;

const work = fc.record<Work>({
  kind: fc.constantFrom('operation', 'tool'),
  effect: fc.constantFrom('side-effect', 'side-effect', 'idempotent-write', 'read'),
  ms: fc.constantFrom(0, 0, 10, 30, 700, TIMEOUT_MS, TIMEOUT_MS + SETTLE_MS / 2),
  first: fc.constantFrom('ok', 'ok', 'ok', 'ok', 'refused', 'request-lost', 'reply-lost', 'hang'),
  reconciles: fc.boolean(),
  guarded: fc.boolean(),
});

function plans(depth: number): fc.Arbitrary<Plan> {
  const leaf = fc.oneof(
    { withCrossShrink: true },
    { weight: 5, arbitrary: work },
    { weight: 1, arbitrary: fc.record({ kind: fc.constant('timer'), ms: fc.constantFrom(0, 10, 700, 5000) }) },
    {
      weight: 2,
      arbitrary: fc.record({
        kind: fc.constantFrom('question', 'message'),
        timeoutMs: fc.constantFrom(undefined, 200, 900),
      }),
    },
  );
  if (depth === 0) return leaf;
  const plan = plans(depth - 1);
  const some = fc.array(plan, { minLength: 1, maxLength: 3 });
  return fc.oneof(
    { withCrossShrink: true },
    leaf,
    fc.record({ kind: fc.constantFrom('sequence', 'all', 'race', 'composite'), plans: some }),
    fc.record({ kind: fc.constantFrom('child', 'child', 'detached', 'awaited'), plan }),
    agents(depth),
  );
}

function agents(depth: number): fc.Arbitrary<Plan> {
  const turn = fc.record<Turn>({
    calls: fc.array(plans(depth - 1), { minLength: 1, maxLength: 3 }),
    first: fc.constantFrom('ok', 'ok', 'ok', 'cut', 'hang'),
  });
  return fc.record({ kind: fc.constant('agent'), turns: fc.array(turn, { maxLength: 2 }) });
}

export const programPlans = fc.record({ kind: fc.constant('sequence'), plans: fc.array(plans(2), { maxLength: 3 }) });
export const agentPlans = agents(2);

export function scenarios(plan: fc.Arbitrary<Plan>, kinds: readonly Fault['kind'][]): fc.Arbitrary<Scenario> {
  const fault = fc.record({ kind: fc.constantFrom(...kinds), after: fc.oneof(fc.nat(12), fc.nat(40), fc.nat(120)) });
  return fc.record<Scenario>({
    plan,
    faults: fc.array(fault, { maxLength: 4, size: 'max' }),
    durable: fc.boolean(),
    submitted: fc.boolean(),
    middleware: fc.boolean(),
    limit: fc.constantFrom('none', 'none', 'none', 'run-timeout', 'deadline', 'one-at-a-time'),
    latencies: fc.array(fc.constantFrom(-1, 0, 5), { minLength: 1, maxLength: 5 }),
    approvals: fc.array(fc.constantFrom(true, true, false), { minLength: 1, maxLength: 3 }),
  });
}
