import { alwaysAllow, listGrants, permissions } from '@actoviq/middleware-permissions';
import { expect, it } from 'vitest';
import { call, caller, fateOf, testRuntime, tool } from './support.ts';

const subject = { user: 'requester' };
const approve = (by) => (asked) => ({ id: asked.id, by, decision: 'approve' });
const always =
  (by, wish = {}) =>
  (asked) =>
    alwaysAllow(asked, { by, layer: 'user', ...wish });

/** Gives the call's fate after each decision, and how many grants are left behind. */
async function decided(options, deciders, { requiresApproval = false, policy = {} } = {}) {
  const agent = caller([tool('pay', 'side-effect', { requiresApproval })]);
  const runtime = testRuntime([permissions(options)], { agents: [agent] });
  let result = await runtime.run(agent, call('pay'), { subject, policy });
  const fates = [];
  for (const decide of deciders) {
    result = await runtime.resume(result.runId, [decide(result.interruptions[0])]).result;
    fates.push(fateOf(result));
  }
  return { fates, grants: (await listGrants({ records: await runtime.records(), subject })).length };
}

it.each([{ requiresApproval: true }, { policy: { requireApproval: ['pay'] } }])(
  'holds a request from %j to `approval`',
  async (source) => {
    const options = { rules: [{ decision: 'allow' }], approval: { notRequester: true } };
    expect((await decided(options, [approve('requester'), approve('other')], source)).fates).toEqual(['ask', 'ok']);
  },
);

it.each([
  ['only the last of two wishes it', [approve('a'), always('b')], 0],
  ['two wish for different things', [always('a', { input: { amount: 1 } }), always('b')], 0],
  ['both wish for the same', [always('a'), always('b')], 1],
])('lets no one person waive a rule of two: %s', async (_case, deciders, grants) => {
  expect(await decided({ approval: { approvals: 2 } }, deciders)).toEqual({ fates: ['ask', 'ok'], grants });
});

it("lets a rule's approver grant nothing that `approval` keeps for others", async () => {
  const options = { rules: [{ decision: 'ask', approvers: ['clerk'] }], approval: { approvers: ['admin'] } };
  expect(await decided(options, [always('clerk')])).toEqual({ fates: ['ok'], grants: 0 });
});
