import { ARTIFACT_CASES } from './artifacts.ts';
import { CLAIM_CASES } from './claim.ts';
import { COMMIT_CASES } from './commit.ts';
import { CONNECTION_CASES } from './connections.ts';
import type { Cases } from './fixture.ts';
import { INBOX_CASES } from './inbox.ts';
import { RECORD_CASES } from './records.ts';
import { RUN_CASES } from './runs.ts';
import { SESSION_CASES } from './sessions.ts';
import { TENANT_CASES } from './tenants.ts';
import { WATCH_CASES } from './watch.ts';

export const STORE_CASES: { readonly [group: string]: Cases } = {
  runs: RUN_CASES,
  commit: COMMIT_CASES,
  inbox: INBOX_CASES,
  watch: WATCH_CASES,
  claim: CLAIM_CASES,
  sessions: SESSION_CASES,
  artifacts: ARTIFACT_CASES,
  records: RECORD_CASES,
  tenants: TENANT_CASES,
  connections: CONNECTION_CASES,
};
