/** Format 1: the writes to runs. Each takes a request that `requests.ts` describes, and assumes that its locks are held. */
export const RUN_FUNCTIONS = `
CREATE FUNCTION now_ms() RETURNS float8 LANGUAGE sql
  AS $$ SELECT floor(date_part('epoch', clock_timestamp()) * 1000) $$;

CREATE FUNCTION create_run(tenant text, request jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  now float8 := now_ms();
  lease_ms float8 := request->>'leaseMs';
  run runs;
BEGIN
  INSERT INTO runs (tenant_id, run_id, program_id, root_run_id, parent_run_id, session_id, mode, status, sequence,
    epoch, lease_expires_at, created_at, updated_at)
  VALUES (tenant, request->>'run', request->>'program', request->>'root', request->>'parent', request->>'session',
    request->>'mode', CASE WHEN lease_ms IS NULL THEN 'queued' ELSE 'running' END,
    (request->'entries'->>'count')::integer, (lease_ms IS NOT NULL)::integer, now + lease_ms, now, now)
  ON CONFLICT DO NOTHING RETURNING * INTO run;
  IF NOT FOUND THEN RETURN NULL; END IF;
  INSERT INTO journal SELECT run.id, last, batch
    FROM jsonb_to_recordset(request->'entries'->'rows') AS given (last integer, batch text);
  RETURN to_jsonb(run) || jsonb_build_object('read_at', now);
END $$;

CREATE FUNCTION lease_run(run_row bigint, lease_ms float8) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  now float8 := now_ms();
  run runs;
BEGIN
  UPDATE runs SET status = 'running', epoch = epoch + 1, lease_expires_at = now + lease_ms, wake_at = NULL,
    overdue = false, updated_at = now
  WHERE id = run_row AND status NOT IN ('completed', 'failed', 'cancelled') AND coalesce(lease_expires_at, 0) <= now
  RETURNING * INTO run;
  RETURN CASE WHEN FOUND THEN to_jsonb(run) || jsonb_build_object('read_at', now) END;
END $$;

-- Skips a duplicate, and a command for a finished or missing run.
CREATE FUNCTION deliver(tenant text, envelopes jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  envelope jsonb;
  addressee bigint;
BEGIN
  FOR envelope IN SELECT jsonb_array_elements(envelopes) LOOP
    INSERT INTO inbox (owner, command_id, body)
      SELECT id, envelope->>'id', envelope->>'body' FROM runs
      WHERE run_id = envelope->>'run' AND tenant_id = tenant AND status NOT IN ('completed', 'failed', 'cancelled')
      ON CONFLICT DO NOTHING RETURNING owner INTO addressee;
    IF FOUND AND (envelope->>'wakes')::boolean THEN
      UPDATE runs SET status = 'queued', wake_at = NULL, overdue = false, updated_at = now_ms()
        WHERE id = addressee AND status = 'waiting';
    END IF;
  END LOOP;
END $$;

CREATE FUNCTION send_commands(tenant text, envelopes jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  envelope jsonb;
  run runs;
  verdict text := 'sent';
BEGIN
  FOR envelope IN SELECT jsonb_array_elements(envelopes) LOOP
    SELECT * INTO run FROM runs WHERE run_id = envelope->>'run' AND tenant_id = tenant;
    IF NOT FOUND OR run.status IN ('completed', 'failed', 'cancelled') THEN verdict := 'closed'; END IF;
    IF EXISTS (SELECT FROM inbox WHERE owner = run.id AND command_id = envelope->>'id') THEN RETURN 'duplicate'; END IF;
  END LOOP;
  IF verdict = 'sent' THEN PERFORM deliver(tenant, envelopes); END IF;
  RETURN verdict;
END $$;

CREATE FUNCTION waiting_commands(run_row bigint, consumed jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT coalesce(jsonb_agg(body ORDER BY id), '[]') FROM inbox
    WHERE owner = run_row AND body IS NOT NULL AND NOT consumed ? command_id);
END $$;

CREATE FUNCTION commit_run(tenant text, request jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  run runs;
  now float8;
  commands jsonb;
  next_status text := request->>'status';
BEGIN
  -- A claim takes the row's lock, and no other.
  SELECT * INTO run FROM runs WHERE run_id = request->>'run' AND tenant_id = tenant FOR NO KEY UPDATE;
  IF NOT FOUND THEN RETURN '"run_not_found"'; END IF;
  commands := waiting_commands(run.id, request->'consume');
  IF run.last_commit_id = request->>'id' THEN RETURN jsonb_build_object('applied', true, 'inbox', commands); END IF;
  IF run.epoch IS DISTINCT FROM (request->>'epoch')::integer THEN RETURN '"lease_lost"'; END IF;
  IF run.sequence IS DISTINCT FROM (request->>'after')::integer THEN RETURN '"journal_conflict"'; END IF;
  IF next_status <> 'queued' AND commands <> '[]' THEN
    RETURN jsonb_build_object('applied', false, 'inbox', commands);
  END IF;

  now := now_ms();
  UPDATE runs SET
    sequence = sequence + (request->'entries'->>'count')::integer,
    last_commit_id = request->>'id',
    updated_at = now,
    status = coalesce(next_status, status),
    lease_expires_at = CASE WHEN next_status IS NULL AND status = 'running'
      THEN coalesce(now + (request->>'leaseMs')::float8, lease_expires_at) END,
    wake_at = CASE WHEN next_status IS NULL THEN wake_at
      WHEN next_status = 'waiting' THEN (request->>'wakeAt')::float8 END,
    overdue = overdue AND next_status IS NULL,
    summary = coalesce(request->>'summary', summary),
    unresolved = coalesce((request->>'unresolved')::boolean, unresolved)
  WHERE id = run.id;
  INSERT INTO journal SELECT run.id, run.sequence + last, batch
    FROM jsonb_to_recordset(request->'entries'->'rows') AS given (last integer, batch text);
  IF request->'consume' <> '[]' THEN
    UPDATE inbox SET body = NULL WHERE owner = run.id AND body IS NOT NULL AND request->'consume' ? command_id;
  END IF;
  IF request ? 'items' AND run.session_id IS NOT NULL THEN
    PERFORM grow_session(tenant, run.session_id, request->'items');
  END IF;
  IF request->'children' <> '[]' THEN
    PERFORM create_run(tenant, child) FROM jsonb_array_elements(request->'children') AS child;
  END IF;
  IF request->'send' <> '[]' THEN
    PERFORM deliver(tenant, request->'send');
    commands := waiting_commands(run.id, '[]');
  END IF;
  RETURN jsonb_build_object('applied', true, 'inbox', commands);
END $$;`;
