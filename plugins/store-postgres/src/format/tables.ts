/**
 * Format 1. Once released it is never edited: a change is a further migration.
 *
 * Each `id` is private to the database, and gives the order of insertion. Names are stored as by `toKey`. Values are
 * JSON in `text`, since `jsonb` refuses U+0000 and half a surrogate pair. Times are milliseconds since 1970.
 */
export const TABLES = `
CREATE TABLE runs (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  tenant_id text COLLATE "C" NOT NULL,
  run_id text COLLATE "C" NOT NULL,
  program_id text COLLATE "C" NOT NULL,
  root_run_id text COLLATE "C" NOT NULL,
  parent_run_id text COLLATE "C",
  session_id text COLLATE "C",
  mode text NOT NULL,
  status text NOT NULL,
  sequence integer NOT NULL,
  epoch integer NOT NULL,
  last_commit_id text COLLATE "C",
  lease_expires_at float8,
  wake_at float8,
  -- A claim has seen the wake time pass. That moves the run to the index that is kept oldest first.
  overdue boolean NOT NULL DEFAULT false,
  created_at float8 NOT NULL,
  updated_at float8 NOT NULL,
  unresolved boolean NOT NULL DEFAULT false,
  summary text,
  UNIQUE (run_id, tenant_id)
) WITH (fillfactor = 80);
-- No index covers a column that an ordinary commit changes, so such a commit touches no index of this table.
CREATE INDEX runs_by_tenant ON runs (tenant_id, id);
CREATE INDEX runs_by_status ON runs (status, tenant_id, id);
CREATE INDEX runs_by_program ON runs (program_id, tenant_id, id);
CREATE INDEX runs_by_parent ON runs (parent_run_id, tenant_id, id) WHERE parent_run_id IS NOT NULL;
CREATE INDEX runs_by_session ON runs (session_id, tenant_id, id) WHERE session_id IS NOT NULL;
CREATE INDEX runs_unresolved ON runs (tenant_id, id) WHERE unresolved;
CREATE INDEX runs_in_line ON runs (session_id, tenant_id, id)
  WHERE session_id IS NOT NULL AND status IN ('queued', 'running', 'waiting');
CREATE INDEX runs_active ON runs (id) WHERE mode = 'background' AND (status IN ('queued', 'running') OR overdue);
CREATE INDEX runs_sleeping ON runs (wake_at) WHERE mode = 'background' AND wake_at IS NOT NULL AND NOT overdue;

-- A batch is a JSON array of up to 64 of the run's entries, up to and including number "last".
CREATE TABLE journal (
  owner bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
  last integer NOT NULL,
  batch text NOT NULL,
  PRIMARY KEY (owner, last)
);

-- A consumed command loses its body, and stays to expose duplicates.
CREATE TABLE inbox (
  id bigint GENERATED ALWAYS AS IDENTITY,
  owner bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
  command_id text COLLATE "C" NOT NULL,
  body text,
  PRIMARY KEY (owner, command_id)
);
CREATE INDEX inbox_waiting ON inbox (owner, id) WHERE body IS NOT NULL;

-- "archived" and "tags" repeat part of "info", for listing.
CREATE TABLE sessions (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  tenant_id text COLLATE "C" NOT NULL,
  session_id text COLLATE "C" NOT NULL,
  revision integer NOT NULL,
  created_at float8 NOT NULL,
  updated_at float8 NOT NULL,
  archived boolean NOT NULL DEFAULT false,
  tags text[] NOT NULL DEFAULT '{}',
  info text NOT NULL DEFAULT '{}',
  UNIQUE (session_id, tenant_id)
) WITH (fillfactor = 80);
CREATE INDEX sessions_by_tenant ON sessions (tenant_id, archived, id);

CREATE TABLE session_items (
  owner bigint NOT NULL REFERENCES sessions ON DELETE CASCADE,
  last integer NOT NULL,
  batch text NOT NULL,
  PRIMARY KEY (owner, last)
);

CREATE TABLE artifacts (
  tenant_id text COLLATE "C" NOT NULL,
  artifact_id text COLLATE "C" NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (tenant_id, artifact_id)
);

-- An owner is "session <id>", "run <id>", or empty for an artifact that is kept for good.
CREATE TABLE artifact_owners (
  tenant_id text COLLATE "C" NOT NULL,
  artifact_id text COLLATE "C" NOT NULL,
  owner text COLLATE "C" NOT NULL,
  PRIMARY KEY (tenant_id, artifact_id, owner),
  FOREIGN KEY (tenant_id, artifact_id) REFERENCES artifacts ON DELETE CASCADE
);
CREATE INDEX artifacts_by_owner ON artifact_owners (owner, tenant_id);

CREATE TABLE records (
  tenant_id text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL,
  value text NOT NULL,
  PRIMARY KEY (tenant_id, key)
) WITH (fillfactor = 80);`;
