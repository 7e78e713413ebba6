// A plan is kept for the life of a connection, and one made while a table was small would scan it when it is large.
const SETTINGS = 'SET search_path FROM CURRENT SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off';

/**
 * Format 1: what clients call. Each call is a whole transaction, so a client that freezes holds no lock, and nothing
 * is left on a pooled connection.
 */
export const ENTRY_FUNCTIONS = `
CREATE FUNCTION begin_writing(format integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  stored integer := (SELECT max(version) FROM actoviq_format);
BEGIN
  IF stored > format THEN RAISE '%', stored USING ERRCODE = 'AV001'; END IF;
  IF current_setting('synchronous_commit') = 'off' THEN PERFORM set_config('synchronous_commit', 'on', true); END IF;
END $$;

-- Never waits for a named lock: a write that cannot have one is answered "locked", and the client sends it again. So
-- batches do not deadlock over names, and a host's open transaction holds up only the writes that conflict with it.
CREATE FUNCTION write_batch(format integer, writes jsonb) RETURNS jsonb LANGUAGE plpgsql ${SETTINGS} AS $$
DECLARE
  item jsonb;
  request jsonb;
  tenant text;
  locks jsonb;
  lock_name text;
  lock_key bigint;
  missed bigint[] := '{}';
  answer jsonb;
  answers jsonb[] := '{}';
BEGIN
  PERFORM begin_writing(format);
  <<each_write>>
  FOR item IN SELECT jsonb_array_elements(writes) LOOP
    request := item->'request';
    tenant := item->>'tenant';
    locks := item->'locks';
    -- An older snapshot would hide what the last holder of a lock wrote. Creating a run reads nothing.
    IF request->>'type' <> 'create' AND current_setting('transaction_isolation') <> 'read committed' THEN
      RAISE '%', current_setting('transaction_isolation') USING ERRCODE = 'AV002';
    END IF;
    IF request->>'type' = 'commit' AND request ? 'items' THEN
      locks := locks || to_jsonb(ARRAY(SELECT 'session ' || session_id FROM runs
        WHERE run_id = request->>'run' AND tenant_id = tenant AND session_id IS NOT NULL));
    END IF;
    FOR lock_name IN SELECT jsonb_array_elements_text(locks) LOOP
      lock_key := hashtextextended(lock_name, hashtextextended(tenant, 'runs'::regclass::oid::bigint));
      -- A lock that was missed stays missed, so that no write overtakes an earlier one.
      IF (CASE WHEN lock_key = ANY (missed) THEN true ELSE NOT pg_try_advisory_xact_lock(lock_key) END) THEN
        missed := missed || lock_key;
        answers := array_append(answers, '"locked"');
        CONTINUE each_write;
      END IF;
    END LOOP;

    CASE request->>'type'
      WHEN 'commit' THEN answer := commit_run(tenant, request);
      WHEN 'create' THEN answer := create_run(tenant, request);
      WHEN 'acquire' THEN answer := lease_run(
        (SELECT id FROM runs WHERE run_id = request->>'run' AND tenant_id = tenant), (request->>'leaseMs')::float8);
      WHEN 'send' THEN answer := to_jsonb(send_commands(tenant, request->'send'));
      WHEN 'session' THEN answer := change_session(tenant, request);
      WHEN 'purge' THEN answer := purge_session(tenant, request->>'session', request->'prefixes');
      WHEN 'records' THEN answer := to_jsonb(swap_records(tenant, request->'swaps'));
      WHEN 'delete-artifact' THEN
        DELETE FROM artifacts WHERE tenant_id = tenant AND artifact_id = request->>'artifact';
        answer := NULL;
    END CASE;
    answers := array_append(answers, answer);
    IF item->'notices' <> '[]' THEN
      PERFORM pg_notify(current_schema, notice) FROM jsonb_array_elements_text(item->'notices') AS notice;
    END IF;
  END LOOP;
  RETURN to_jsonb(answers);
END $$;

-- Both statements use partial indexes, and never look at a run that has finished, is asleep or waits for a person.
CREATE FUNCTION claim_runs(format integer, programs text[], most bigint, lease_ms float8) RETURNS SETOF jsonb
LANGUAGE plpgsql ${SETTINGS} AS $$
DECLARE
  now float8 := now_ms();
  due bigint;
BEGIN
  PERFORM begin_writing(format);
  UPDATE runs SET overdue = true WHERE id = ANY (ARRAY(
    SELECT id FROM runs WHERE mode = 'background' AND wake_at <= now AND NOT overdue
    ORDER BY wake_at LIMIT 1000 FOR NO KEY UPDATE SKIP LOCKED));
  FOR due IN
    SELECT id FROM runs
    WHERE mode = 'background' AND (status IN ('queued', 'running') OR overdue)
      AND coalesce(lease_expires_at, 0) <= now AND array_position(programs, program_id) IS NOT NULL
      AND (session_id IS NULL OR NOT EXISTS (
        SELECT FROM runs AS other WHERE other.session_id = runs.session_id AND other.tenant_id = runs.tenant_id
          AND other.status IN ('queued', 'running', 'waiting') AND other.id < runs.id))
    ORDER BY id LIMIT most FOR NO KEY UPDATE SKIP LOCKED
  LOOP
    RETURN NEXT lease_run(due, lease_ms);
  END LOOP;
END $$;

CREATE FUNCTION put_artifact(format integer, tenant text, artifact text, content bytea, keeper text) RETURNS void
LANGUAGE plpgsql ${SETTINGS} AS $$
BEGIN
  PERFORM begin_writing(format);
  -- Changes nothing in a row that exists, but locks it against a purge.
  INSERT INTO artifacts VALUES (tenant, artifact, content)
    ON CONFLICT (tenant_id, artifact_id) DO UPDATE SET bytes = excluded.bytes WHERE false;
  INSERT INTO artifact_owners VALUES (tenant, artifact, keeper) ON CONFLICT DO NOTHING;
END $$;`;
