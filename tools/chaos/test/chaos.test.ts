import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sqlite } from '@actoviq/store-sqlite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createApp } from '../src/app.ts';
import { check } from '../src/check.ts';
import { seededRandom } from '../src/random.ts';
import { runRound } from '../src/round.ts';
import { World } from '../src/world.ts';

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'actoviq-chaos-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

describe('random kills', { timeout: 180_000 }, () => {
  it('repeat no effect, lose no acknowledged message and leave no run stuck', async () => {
    const { counts, violations } = await runRound({ folder: scratchFolder(), kills: 24, seed: 'short' });
    expect(violations).toEqual([]);
    for (const name of ['children', 'submitted', 'inSessions', 'effectsCutOff', 'steeringMessages', 'approvals']) {
      expect.soft(counts[name], `the count of ${name}`).toBeGreaterThan(0);
    }
  });

  it('expose a side effect that is declared idempotent', async () => {
    // Only a kill between a payment and its receipt shows it, and a round may have none.
    let kinds = [];
    for (let round = 0; round < 5 && !kinds.includes('repeated effect'); round++) {
      const { violations } = await runRound({ folder: scratchFolder(), kills: 12, seed: `${round}`, misdeclare: true });
      kinds = violations.map(({ kind }) => kind);
    }
    expect(kinds).toContain('repeated effect');
  });
});

describe('the checker', () => {
  async function repeatMessage({ world }) {
    const connection = await sqlite({ path: world.database }).open();
    const { sessions } = connection.tenant('default');
    await sessions.append('chat', await sessions.read('chat', 0, 1), (await sessions.get('chat')).revision);
    await connection.close();
  }

  it.for([
    ['repeated effect', 'a second payment', ({ world }) => world.perform('first.0.0')],
    ['misreported effect', 'a payment that no run made', ({ world }) => world.perform('stray')],
    ['lost message', 'an accepted job that is gone', ({ world }) => world.note('accepted', 'gone')],
    ['lost message', 'a result that was not stored', ({ world }) => world.note('completed', 'gone')],
    ['lost message', 'steering that never arrived', ({ world }) => world.note('steered', 'steer first')],
    ['lost message', 'an approval that never arrived', ({ world }) => world.note('approved', 'first:step')],
    ['stuck run', 'a job that nobody claims', ({ runtime, clerk }) => runtime.submit(clerk, 'job second pay')],
    [
      'broken run',
      'a job that was cancelled',
      async ({ runtime, clerk }) => runtime.runs.cancel(await runtime.submit(clerk, 'job second')),
    ],
    ['broken session', 'a message that is held twice', repeatMessage],
  ])('reports a %s for %s', async ([kind, , spoil]) => {
    const world = new World(scratchFolder());
    const { runtime, clerk } = createApp(world, seededRandom('checker'));
    onTestFinished(() => runtime.close());
    await runtime.run(clerk, 'job first pay', { runId: 'first', sessionId: 'chat' });
    expect((await check(world, runtime)).violations).toEqual([]);

    await spoil({ world, runtime, clerk });
    expect(new Set((await check(world, runtime)).violations.map((violation) => violation.kind))).toEqual(
      new Set([kind]),
    );
  });
});
