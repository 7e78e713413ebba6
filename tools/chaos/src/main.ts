import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runRound } from './round.ts';

const { values } = parseArgs({
  options: {
    kills: { type: 'string', default: '50' },
    seed: { type: 'string', default: String(Date.now()) },
    misdeclare: { type: 'boolean', default: false },
  },
});
const kills = Number(values.kills);
if (!Number.isInteger(kills) || kills < 1) throw new Error('--kills must be a whole number, 1 or more.');

const folder = mkdtempSync(join(tmpdir(), 'actoviq-chaos-'));
console.log(`Killing ${kills} processes, with seed ${values.seed}.`);
const { counts, violations } = await runRound({ ...values, folder, kills });
console.table(counts);
for (const { kind, detail } of violations) console.log(`${kind}: ${detail}`);

if (violations.length === 0) {
  console.log('No effect was repeated, no acknowledged message was lost, and no run is stuck.');
  rmSync(folder, { recursive: true });
} else {
  console.log(`${violations.length} violation(s). The database and the record of effects are in ${folder}.`);
  process.exitCode = 1;
}
