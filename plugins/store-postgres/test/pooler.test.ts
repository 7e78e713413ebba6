import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeStore } from '@actoviq/testing/conformance';
import pg from 'pg';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { postgres } from '../src/index.ts';
import { findProgram, freePort, reportMissing, scratchFolder, unprivileged, withPostgres } from './cluster.ts';
import { altered, eventually } from './helpers.ts';

const pgbouncer = findProgram('pgbouncer', '/usr/sbin');

withPostgres((server) => {
  if (!pgbouncer) return reportMissing('PgBouncer');
  let cwd, child, pool;

  beforeAll(async () => {
    const { hostname, port, username, password } = new URL(server.url);
    const listenPort = await freePort();
    cwd = scratchFolder();
    writeFileSync(join(cwd, 'users'), `"${decodeURIComponent(username)}" "${decodeURIComponent(password)}"`);
    const settings = [
      `[databases]\n* = host=${hostname} port=${port || 5432}`,
      `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${listenPort}\nunix_socket_dir =`,
      'auth_type = plain\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n',
    ];
    writeFileSync(join(cwd, 'pgbouncer.ini'), settings.join('\n'));
    child = spawn(pgbouncer, ['pgbouncer.ini'], { ...unprivileged, cwd, stdio: 'ignore' });
    pool = new pg.Pool({ connectionString: altered(server.url, { host: `127.0.0.1:${listenPort}` }) });
    await eventually(() => pool.query('SELECT 1'));
  }, 60_000);

  afterAll(async () => {
    await pool.end();
    if (child.kill('SIGKILL')) await once(child, 'close');
    rmSync(cwd, { recursive: true });
  });

  describeStore("the host's pool, through PgBouncer", {
    create: () => postgres({ pool, schema: server.fresh().schema, pollMs: 20 }),
  });

  it('has left no state on any connection of the pooler', async () => {
    const state = `SELECT pg_listening_channels() AS name UNION ALL SELECT name FROM pg_prepared_statements
      UNION ALL SELECT locktype FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
      UNION ALL SELECT name FROM pg_settings WHERE setting <> reset_val AND source = 'session'`;
    for (let turn = 0; turn < 6; turn++) expect((await pool.query(state)).rows).toEqual([]);
  });
});
