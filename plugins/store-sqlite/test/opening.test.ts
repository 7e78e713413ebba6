import { execFileSync, spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { build } from 'tsup';
import { describe, expect, it } from 'vitest';
import { sqlite } from '../src/index.ts';
import { localShop, spawnShop } from './processes.ts';
import { scratchPath } from './scratch.ts';

const BARE_APP = join(import.meta.dirname, 'app/bare.ts');

async function storeOneRun(path) {
  const { runtime, clerk } = localShop({ path });
  await runtime.run(clerk, 'Hello. '.repeat(2000), { runId: 'run', sessionId: 'chat' });
  await runtime.close();
}

const execute = (path, sql) => new Sqlite(path).exec(sql).close();

function overwrite(path, at, length) {
  writeFileSync(path, readFileSync(path).fill(0xa5, at, at + length));
}

/** Copies a database and its log while they are open, as a crash would leave them. */
function leaveLogBehind(path, sql) {
  const source = scratchPath();
  if (existsSync(path)) copyFileSync(path, source);
  const db = new Sqlite(source).exec(`PRAGMA journal_mode = WAL; ${sql}`);
  for (const suffix of ['', '-wal']) copyFileSync(source + suffix, path + suffix);
  db.close();
}

/** The index of a log holds no data, and any reader rebuilds it. */
const contentsOf = (folder) =>
  readdirSync(folder)
    .filter((name) => !name.endsWith('-shm'))
    .map((name) => [name, readFileSync(join(folder, name), 'base64')]);

describe('opening', () => {
  it('touches nothing until the first run, and then creates the folder and a private file', async () => {
    const path = join(scratchPath(), 'nested/agents.db');
    const { runtime, clerk } = localShop({ path });
    expect(existsSync(dirname(dirname(path)))).toBe(false);
    await runtime.run(clerk, 'Hello.');
    for (const suffix of ['', '-wal']) expect(statSync(path + suffix).mode & 0o777).toBe(0o600);
    await runtime.close();
    expect(readdirSync(dirname(path))).toEqual(['agents.db']);
  });

  it('lets several processes create one file at once', async () => {
    const path = scratchPath();
    const shops = await Promise.all([0, 1, 2, 3, 4].map(() => spawnShop({ path })));
    const outcomes = await Promise.all(shops.map((shop) => shop.perform({ run: 'clerk', input: 'Hello.' })));
    expect(outcomes.flat()).toEqual(shops.map(() => ({ status: 'completed', output: '1' })));
    expect(await localShop({ path }).runtime.runs.list()).toHaveLength(5);
  });

  it.for([
    [undefined, /needs the path/],
    ['agents.db', /needs the path/],
    [{ path: ' ' }, /needs the path/],
    [{ path: ':memory:' }, /leave out the store/],
    [{ path: 'agents.db', timeout: 1 }, /no option "timeout"/],
    [{ path: 'agents.db', busyTimeoutMs: Number.NaN }, /busyTimeoutMs must be/],
  ])('refuses the options %o', ([options, message]) => {
    expect(() => sqlite(options)).toThrow(message);
  });

  it('says so when the path is a folder, or lies under a file', async () => {
    const path = scratchPath();
    writeFileSync(path, '');
    for (const bad of [dirname(path), join(path, 'agents.db')]) {
      const error = await sqlite({ path: bad })
        .open()
        .catch((thrown) => thrown);
      expect(error).toMatchObject({
        code: 'store_unavailable',
        message: expect.stringContaining(`Cannot use "${bad}"`),
      });
      expect(error.retryable).toBeUndefined();
    }
  });

  it.for([
    ['a text file', false, 'store_corrupt', /not a SQLite database/, (path) => writeFileSync(path, 'My notes.\n')],
    ['a damaged header', true, 'store_corrupt', /header is damaged/, (path) => overwrite(path, 0, 50)],
    ['damaged pages', true, 'store_corrupt', /is damaged.*Restore a backup/s, (path) => overwrite(path, 30_000, 5000)],
    ['a cut-off file', true, 'store_corrupt', /is damaged.*Restore a backup/s, (path) => truncateSync(path, 20_000)],
    [
      "another program's database",
      false,
      'store_corrupt',
      /another program's/,
      (path) => execute(path, 'CREATE TABLE runs (a)'),
    ],
    [
      'one with our version number',
      false,
      'store_corrupt',
      /another program's/,
      (path) => execute(path, 'PRAGMA user_version = 1'),
    ],
    [
      'one in WAL mode',
      false,
      'store_corrupt',
      /another program's/,
      (path) => execute(path, 'PRAGMA journal_mode = WAL; CREATE TABLE t (a)'),
    ],
    [
      'one with a leftover log',
      false,
      'store_corrupt',
      /another program's/,
      (path) => leaveLogBehind(path, 'CREATE TABLE t (a)'),
    ],
    [
      'a newer format',
      true,
      'store_too_new',
      /format 99.*Upgrade/,
      (path) => execute(path, 'PRAGMA user_version = 99'),
    ],
    [
      'a newer format in a leftover log',
      true,
      'store_too_new',
      /format 99/,
      (path) => leaveLogBehind(path, 'PRAGMA user_version = 99'),
    ],
  ])('refuses %s, and leaves it byte for byte', async ([, wasOurs, code, message, spoil]) => {
    const path = scratchPath();
    if (wasOurs) await storeOneRun(path);
    spoil(path);
    const before = contentsOf(dirname(path));

    const { runtime, clerk } = localShop({ path });
    await expect(runtime.run(clerk, 'Hello.')).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
    await runtime.close();
    expect(contentsOf(dirname(path))).toEqual(before);
  });

  it('stops writing when a newer process migrates the file', async () => {
    const path = scratchPath();
    const { runtime, clerk } = localShop({ path });
    await runtime.run(clerk, 'Hello.');
    execute(path, 'PRAGMA user_version = 99');
    await expect(runtime.run(clerk, 'Hello.')).rejects.toMatchObject({ code: 'store_too_new' });
  });

  it('finds damage in a large file when it meets it, and writes nothing from then on', async () => {
    const path = scratchPath();
    const writer = await sqlite({ path }).open();
    const id = await writer.tenant('t').artifacts.put(new Uint8Array(9 * 2 ** 20));
    await writer.close();
    overwrite(path, 2 ** 22, 10_000);
    const before = readFileSync(path);

    const connection = await sqlite({ path }).open();
    const { artifacts, records } = connection.tenant('t');
    await expect(artifacts.get(id)).rejects.toMatchObject({ code: 'store_corrupt' });
    await expect(records.update(['key'], () => [1])).rejects.toMatchObject({ code: 'store_corrupt' });
    await connection.close();
    expect(readFileSync(path).equals(before)).toBe(true);
  });
});

describe('on Node 20', () => {
  const refusal = {
    code: 'unsupported_runtime',
    message: expect.stringMatching(/Node 22 or later.*Node 20/),
    addons: [],
  };
  const node20 = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'node'))
    .find((node) => existsSync(node) && spawnSync(node, ['--version']).stdout?.toString().startsWith('v20.'));

  it('refuses before it loads the addon or touches the disk', () => {
    const path = scratchPath();
    const pretend = 'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.19.0" })';
    expect(JSON.parse(execFileSync(process.execPath, ['--import', pretend, BARE_APP, path]))).toEqual(refusal);
    expect(existsSync(path)).toBe(false);
    expect(JSON.parse(execFileSync(process.execPath, [BARE_APP, path])).addons).toHaveLength(1);
  });

  it.runIf(node20)('exits cleanly with that error under a real one, when the PATH has it', async () => {
    // Node 20 cannot run TypeScript. From here, the bundle would find better-sqlite3 if it asked.
    const outDir = join(import.meta.dirname, '../node_modules/.cache/node-20');
    mkdirSync(outDir, { recursive: true });
    await build({
      entry: [BARE_APP],
      outDir,
      format: 'esm',
      target: 'node20',
      external: ['better-sqlite3'],
      noExternal: [/^@actoviq/],
      outExtension: () => ({ js: '.mjs' }),
      esbuildOptions: (options) => Object.assign(options, { conditions: ['@actoviq/source'] }),
      silent: true,
    });
    expect(JSON.parse(execFileSync(node20, [join(outDir, 'bare.mjs'), scratchPath()]))).toEqual(refusal);
  });
});
