// One process of the app. It plays customers, a reviewer, a queue worker and an operator, until it is killed.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Decision, type Interruption, isActoviqError, type RunRecord } from '@actoviq/core';
import { type Call, createApp, jobMessage, LEASE_MS, SETTLE_MS, TOOL_TIMEOUT_MS } from './app.ts';
import { seededRandom } from './random.ts';
import { unfinishedRuns } from './unfinished.ts';
import { World } from './world.ts';

export interface WorkerOptions {
  readonly folder: string;
  readonly seed: string;
  readonly number: number;
  readonly misdeclare: boolean;
  /** Brings no new jobs or messages. */
  readonly draining: boolean;
}

/** Beyond this many unfinished runs, customers hold back. */
const MAX_BACKLOG = 60;

/** What losing a race to another process looks like. Any other error ends this process, which fails the round. */
const RACES = ['lease_lost', 'run_busy', 'run_finished', 'already_decided', 'cancelled'];

const { folder, seed, number, misdeclare, draining } = JSON.parse(process.argv[2] ?? '') as WorkerOptions;
const world = new World(folder);
const random = seededRandom(`${seed}/${number}`);
const { runtime, clerk } = createApp(world, random, misdeclare);
const driving = new Set<string>();
let unfinished = await unfinishedRuns(runtime);
let serial = 0;

function forgiveRace(error: unknown): void {
  if (!isActoviqError(error) || !RACES.includes(error.code)) throw error;
}

async function every(maxMs: number, act: () => Promise<void>): Promise<never> {
  for (;;) {
    await act().catch(forgiveRace);
    await sleep(random.below(maxMs));
  }
}

async function bringJob(): Promise<void> {
  if (unfinished.length > MAX_BACKLOG) return;
  const runId = `job${number}-${serial++}`;
  const message = jobMessage(runId, random);
  // Processes that are alive together share a few sessions.
  const sessionId = random.pick([undefined, `chat${Math.floor(number / 4)}-${random.below(3)}`]);
  const options = { runId, sessionId, onPending: 'queue' } as const;
  if (random.below(2) === 0) return world.note('accepted', await runtime.submit(clerk, message, options));

  const handle = runtime.stream(clerk, message, options);
  for await (const { type } of handle) if (type === 'run.created') world.note('accepted', runId);
  if ((await handle.result).status === 'completed') world.note('completed', runId);
}

async function steer(): Promise<void> {
  const run = random.pick(unfinished);
  if (!run) return;
  const text = `steer${number}-${serial++}`;
  await runtime.runs.steer(run.runId, text);
  world.note('steered', `${text} ${run.runId}`);
}

function decisionOn({ id, kind, input }: Interruption, { updatedAt, readAt }: RunRecord): Decision | undefined {
  if (kind === 'approval') return { id, decision: 'approve' };
  if (world.has('effect', (input as unknown as Call).effect)) return { id, decision: 'committed', output: 'seen' };
  return readAt > updatedAt + TOOL_TIMEOUT_MS + SETTLE_MS ? { id, decision: 'not-started' } : undefined;
}

async function review(run: RunRecord): Promise<void> {
  for (const interruption of run.interruptions) {
    const decision = decisionOn(interruption, run);
    if (!decision) continue;
    await runtime.runs.decide(run.runId, [decision]).then(
      () => decision.decision === 'approve' && world.note('approved', decision.id),
      // A run that is closed meanwhile withdraws its questions.
      (error: unknown) => isActoviqError(error, 'invalid_decision') || forgiveRace(error),
    );
  }
}

/** No worker claims a foreground run. Some are left long enough for the next message in their session to close them. */
function needsCaller({ mode, status, leaseExpiresAt = 0, wakeAt = Infinity, readAt }: RunRecord): boolean {
  if (mode !== 'foreground') return false;
  if (status === 'running') return leaseExpiresAt + random.below(LEASE_MS) < readAt;
  return status === 'queued' || wakeAt < readAt;
}

async function lookAfterRuns(): Promise<void> {
  unfinished = await unfinishedRuns(runtime);
  for (const { runId } of unfinished.filter(needsCaller)) {
    if (driving.has(runId)) continue;
    driving.add(runId);
    void runtime
      .resume(runId)
      .result.catch(forgiveRace)
      .finally(() => driving.delete(runId));
  }
  await Promise.all(unfinished.filter(({ status, mode }) => status === 'waiting' && mode !== 'attached').map(review));
}

async function claim(): Promise<void> {
  for (const { result } of await runtime.claim(4)) void result.catch(forgiveRace);
}

process.once('disconnect', () => process.exit());
process.send?.('ready');
const newWork = draining ? [] : [every(60, bringJob), every(60, bringJob), every(60, steer)];
await Promise.all([...newWork, every(60, lookAfterRuns), every(40, claim)]);
