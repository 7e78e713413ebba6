/** "Actv". It marks a file as ours. */
export const APPLICATION_ID = 0x41_63_74_76;

/**
 * A file's `user_version` counts the migrations it has had. This is a stored format: append to the list, and never
 * edit what has been released.
 *
 * Each `id` is private to the file, and gives the order of insertion. Names are stored as by `toKey`.
 */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    tenant_id TEXT NOT NULL,
    run_id TEXT NOT NULL,
    program_id TEXT NOT NULL,
    root_run_id TEXT NOT NULL,
    parent_run_id TEXT,
    session_id TEXT,
    mode TEXT NOT NULL,
    status TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    epoch INTEGER NOT NULL,
    last_commit_id TEXT,
    lease_expires_at REAL,
    wake_at REAL,
    -- A claim has seen the wake time pass. That moves the run to the index that is kept oldest first.
    overdue INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL,
    -- Apart from the summary, so that damage to it cannot let an unknown effect be purged.
    unresolved INTEGER NOT NULL DEFAULT 0,
    summary TEXT
  ) STRICT;
  -- No index covers a column that an ordinary commit changes.
  CREATE UNIQUE INDEX runs_by_name ON runs (tenant_id, run_id);
  CREATE INDEX runs_by_tenant ON runs (tenant_id);
  CREATE INDEX runs_by_status ON runs (tenant_id, status);
  CREATE INDEX runs_by_program ON runs (tenant_id, program_id);
  CREATE INDEX runs_by_parent ON runs (tenant_id, parent_run_id) WHERE parent_run_id IS NOT NULL;
  CREATE INDEX runs_by_session ON runs (tenant_id, session_id) WHERE session_id IS NOT NULL;
  CREATE INDEX runs_unresolved ON runs (tenant_id) WHERE unresolved;
  CREATE INDEX runs_in_line ON runs (tenant_id, session_id)
    WHERE session_id IS NOT NULL AND status IN ('queued', 'running', 'waiting');
  CREATE INDEX runs_active ON runs (id) WHERE mode = 'background' AND (status IN ('queued', 'running') OR overdue);
  CREATE INDEX runs_sleeping ON runs (wake_at) WHERE mode = 'background' AND wake_at IS NOT NULL AND NOT overdue;

  -- A batch is a JSON array of the run's entries, up to and including number "last".
  CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    owner INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    last INTEGER NOT NULL,
    batch TEXT NOT NULL
  ) STRICT;
  CREATE INDEX journal_by_owner ON journal (owner, last);

  -- A consumed command loses its body, and stays to expose duplicates.
  CREATE TABLE inbox (
    id INTEGER PRIMARY KEY,
    owner INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    command_id TEXT NOT NULL,
    body TEXT
  ) STRICT;
  CREATE UNIQUE INDEX inbox_by_name ON inbox (owner, command_id);
  CREATE INDEX inbox_waiting ON inbox (owner) WHERE body IS NOT NULL;

  CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    tenant_id TEXT NOT NULL,
    session_id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL,
    archived INTEGER NOT NULL DEFAULT 0,
    info TEXT NOT NULL DEFAULT '{}'
  ) STRICT;
  CREATE UNIQUE INDEX sessions_by_name ON sessions (tenant_id, session_id);
  CREATE INDEX sessions_by_tenant ON sessions (tenant_id, archived);

  CREATE TABLE session_items (
    id INTEGER PRIMARY KEY,
    owner INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    last INTEGER NOT NULL,
    batch TEXT NOT NULL
  ) STRICT;
  CREATE INDEX session_items_by_owner ON session_items (owner, last);

  CREATE TABLE artifacts (
    tenant_id TEXT NOT NULL,
    artifact_id TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (tenant_id, artifact_id)
  ) STRICT;

  -- An owner is "session <id>", "run <id>", or empty for an artifact that is kept for good.
  CREATE TABLE artifact_owners (
    tenant_id TEXT NOT NULL,
    artifact_id TEXT NOT NULL,
    owner TEXT NOT NULL,
    PRIMARY KEY (tenant_id, artifact_id, owner),
    FOREIGN KEY (tenant_id, artifact_id) REFERENCES artifacts ON DELETE CASCADE
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX artifacts_by_owner ON artifact_owners (tenant_id, owner);

  CREATE TABLE records (
    tenant_id TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (tenant_id, key)
  ) STRICT;`,
];
