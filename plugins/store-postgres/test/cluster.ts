import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, globSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

const NOBODY = 65534;

/** PostgreSQL and PgBouncer refuse to run as root. */
export const unprivileged = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

export const findProgram = (name, ...folders) =>
  [...process.env.PATH.split(delimiter), ...folders].flatMap((folder) => globSync(join(folder, name)))[0];

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'actoviq-pg-'));
  if (unprivileged.uid) chownSync(folder, NOBODY, NOBODY);
  return folder;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startCluster(initdb) {
  const cwd = scratchFolder();
  const run = (name, ...args) => promisify(execFile)(join(dirname(initdb), name), args, { ...unprivileged, cwd });
  const [password, port] = [randomUUID(), await freePort()];
  writeFileSync(join(cwd, 'password'), password);
  await run('initdb', '-Ddata', '-Utest', '--pwfile=password', '-Apassword', '-EUTF8', '--no-locale', '--no-sync');
  // No test cuts the power, and every one of them builds a schema.
  const flags = `-p ${port} -h 127.0.0.1 -k '' -c fsync=off`;
  await run('pg_ctl', 'start', '-Ddata', '-llog', '-o', flags);
  return {
    url: `postgres://test:${password}@127.0.0.1:${port}/postgres`,
    async stop() {
      await run('pg_ctl', 'stop', '-Ddata', '-mimmediate');
      rmSync(cwd, { recursive: true });
    },
  };
}

/** In CI, a missing program is a failure. Elsewhere its tests are skipped, loudly. */
export function reportMissing(what) {
  it(`needs ${what}`, (test) => {
    expect(process.env.CI, `In CI, these tests need ${what}`).toBeFalsy();
    process.stderr.write(`\nSKIPPED: the tests of @actoviq/store-postgres that need ${what}.\n`);
    test.skip();
  });
}

/** Declares tests against `DATABASE_URL`, or else a throwaway cluster. */
export function withPostgres(declare) {
  const initdb = findProgram('initdb', '/usr/lib/postgresql/*/bin');
  if (!process.env.DATABASE_URL && !initdb) return reportMissing("PostgreSQL's binaries, or DATABASE_URL");
  describe('on PostgreSQL', () => {
    let cluster;
    const server = {
      /** Options for a store with no data. */
      fresh() {
        const schema = `test_${randomUUID().replaceAll('-', '')}`;
        if (!cluster) onTestFinished(() => server.pool.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE`));
        return { connectionString: server.url, schema };
      },
    };
    beforeAll(async () => {
      if (!process.env.DATABASE_URL) cluster = await startCluster(initdb);
      server.url = cluster?.url ?? process.env.DATABASE_URL;
      server.pool = new pg.Pool({ connectionString: server.url }).on('error', () => {});
    }, 120_000);
    afterAll(async () => {
      await server.pool?.end();
      await cluster?.stop();
    }, 60_000);
    declare(server);
  });
}
