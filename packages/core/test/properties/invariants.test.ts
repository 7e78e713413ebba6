import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { play } from './invariants.ts';
import { agentPlans, type Fault, FAULTS, programPlans, scenarios } from './scenario.ts';

const seed = Number(process.env.PROPERTY_SEED ?? 1);
const numRuns = Number(process.env.PROPERTY_RUNS ?? 150);

const MIXES: Record<string, readonly Fault['kind'][]> = {
  'crashes, lost leases and rival owners': ['crash', 'pause', 'rival', 'steer'],
  'a failing store': ['write-fails', 'reply-fails', 'disk-full', 'call-fails', 'crash'],
  'cancelling and steering': ['cancel', 'cancel-handle', 'cancel-child', 'close', 'steer', 'crash'],
  'further messages in the session': ['next-message', 'supersede', 'crash', 'pause'],
  'every fault': FAULTS,
};

// The jitter of model retries is the kernel's one use of chance.
beforeEach(() => {
  const random = vi.spyOn(Math, 'random').mockReturnValue(0.5);
  return () => random.mockRestore();
});

for (const [subject, plans] of Object.entries({ agents: agentPlans, programs: programPlans })) {
  test.for(Object.entries(MIXES))(`${subject} keep the invariants through %s`, { timeout: 0 }, async ([, kinds]) => {
    const holds = fc.asyncProperty(scenarios(plans, kinds), async (scenario) => {
      expect(await play(scenario)).toEqual([]);
    });
    await fc.assert(holds, { seed, numRuns, unbiased: true });
  });
}
