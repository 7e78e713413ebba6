import { ActoviqError } from '@actoviq/core';
import type { Database } from './database.ts';
import { tooNew } from './faults.ts';
import { FORMAT, MIGRATIONS } from './format/migrations.ts';

/** "Actv". */
const LOCK_SPACE = 0x41_63_74_76;

const INSPECT = `SELECT current_setting('server_encoding') AS encoding, EXISTS (
  SELECT FROM pg_catalog.pg_tables WHERE schemaname = $1 AND tablename = 'actoviq_format') AS installed`;

/** Only reads, so a role that may not change the schema can open it. */
export async function isUpToDate(database: Database): Promise<boolean> {
  const [found] = await database.rows<{ encoding: string; installed: boolean }>(INSPECT, database.name);
  if (found?.encoding !== 'UTF8') {
    const message = `The database's encoding is ${found?.encoding}. Use one that was created with ENCODING 'UTF8'.`;
    throw new ActoviqError('store_unavailable', message);
  }
  if (!found.installed) return false;
  const [{ version = 0 } = {}] = await database.rows<{ version?: number }>(
    `SELECT version FROM ${database.schema}.actoviq_format ORDER BY version DESC LIMIT 1`,
  );
  if (version > FORMAT) throw tooNew(version);
  return version === FORMAT;
}

/** One message, and so one transaction. Rivals queue on the lock, and then find nothing left to do. */
export async function migrate(database: Database): Promise<void> {
  if (await isUpToDate(database)) return;
  const { name, schema } = database;
  const steps = MIGRATIONS.map(
    (migration, done) => `DO $step$ BEGIN
      IF NOT EXISTS (SELECT FROM actoviq_format WHERE version > ${done}) THEN
        EXECUTE $migration$ ${migration} $migration$;
        INSERT INTO actoviq_format (version) VALUES (${done + 1});
      END IF;
    END $step$;`,
  );
  await database.query(`
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    SELECT pg_advisory_xact_lock(${LOCK_SPACE}, hashtext('${name}'));
    DO $$ BEGIN
      -- IF NOT EXISTS would demand the right to create a schema, even of a role that was given one.
      IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = '${name}') THEN CREATE SCHEMA ${schema}; END IF;
    END $$;
    SET LOCAL search_path = ${schema}, pg_temp;
    CREATE TABLE IF NOT EXISTS ${schema}.actoviq_format (
      version integer PRIMARY KEY,
      applied_at timestamptz NOT NULL DEFAULT now()
    );
    -- Every write reads this table first, so none overlaps a migration.
    LOCK TABLE actoviq_format;
    ${steps.join('\n')}`);
}
