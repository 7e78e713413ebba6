/** Format 1: the writes to sessions and records. One answers `stale` if what the client read has changed since. */
export const DATA_FUNCTIONS = `
CREATE FUNCTION grow_session(tenant text, session text, items jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  now float8 := now_ms();
  added integer := items->>'count';
  grown sessions;
BEGIN
  INSERT INTO sessions (tenant_id, session_id, revision, created_at, updated_at)
    VALUES (tenant, session, added, now, now)
    ON CONFLICT (session_id, tenant_id) DO UPDATE SET revision = sessions.revision + added, updated_at = now
    RETURNING * INTO grown;
  INSERT INTO session_items SELECT grown.id, grown.revision - added + last, batch
    FROM jsonb_to_recordset(items->'rows') AS given (last integer, batch text);
END $$;

-- Answers with the revision that it found.
CREATE FUNCTION change_session(tenant text, request jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  session text := request->>'session';
  described jsonb := request->'description';
  old sessions;
BEGIN
  SELECT * INTO old FROM sessions WHERE session_id = session AND tenant_id = tenant;
  IF NOT request ? 'revision' AND old.id IS NULL THEN RETURN '"stale"'; END IF;
  old.revision := coalesce(old.revision, 0);
  IF request->'revision' <> to_jsonb(old.revision) THEN RETURN to_jsonb(old.revision); END IF;
  IF described->>'was' <> coalesce(old.info, '{}') THEN RETURN '"stale"'; END IF;
  PERFORM grow_session(tenant, session, request->'items');
  IF described IS NOT NULL THEN
    UPDATE sessions SET info = described->>'info', archived = (described->>'archived')::boolean,
      tags = ARRAY(SELECT jsonb_array_elements_text(described->'tags'))
    WHERE session_id = session AND tenant_id = tenant;
  END IF;
  RETURN to_jsonb(old.revision);
END $$;

-- A session's runs and their descendants.
CREATE FUNCTION family_of(tenant text, session text) RETURNS TABLE (id bigint, run_id text) LANGUAGE sql STABLE
SET search_path FROM CURRENT AS $$
  WITH RECURSIVE family AS (
    SELECT id, run_id FROM runs WHERE session_id = session AND tenant_id = tenant
    UNION
    SELECT runs.id, runs.run_id FROM family JOIN runs ON parent_run_id = family.run_id AND tenant_id = tenant)
  SELECT * FROM family
$$;

-- "prefixes" has the prefix of each run's records, by the run's name.
CREATE FUNCTION purge_session(tenant text, session text, prefixes jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  run runs;
  doomed bigint[] := '{}';
  owners text[] := ARRAY['session ' || session];
  prefix text;
  disowned text[];
BEGIN
  FOR run IN SELECT * FROM runs WHERE id = ANY (ARRAY(SELECT id FROM family_of(tenant, session))) FOR UPDATE LOOP
    IF run.unresolved OR run.status IN ('queued', 'running', 'waiting') THEN
      RETURN jsonb_build_object('busy', run.run_id);
    END IF;
    doomed := doomed || run.id;
    owners := owners || ('run ' || run.run_id);
  END LOOP;
  -- A run may have started a child, and then finished, while we waited for its row.
  IF (SELECT count(*) <> cardinality(doomed) OR NOT bool_and(prefixes ? run_id) FROM family_of(tenant, session)) THEN
    RETURN '"stale"';
  END IF;

  FOR prefix IN DELETE FROM runs WHERE id = ANY (doomed) RETURNING prefixes->>run_id LOOP
    -- A prefix ends in "/", and "0" is the character after it.
    DELETE FROM records WHERE tenant_id = tenant AND key >= prefix AND key < left(prefix, -1) || '0';
  END LOOP;
  DELETE FROM sessions WHERE session_id = session AND tenant_id = tenant;

  -- The lock makes a rival put, or purge, finish before the owners are counted.
  disowned := ARRAY(SELECT artifact_id FROM artifacts WHERE tenant_id = tenant
    AND artifact_id IN (SELECT artifact_id FROM artifact_owners WHERE owner = ANY (owners) AND tenant_id = tenant)
    ORDER BY artifact_id FOR UPDATE);
  DELETE FROM artifact_owners WHERE owner = ANY (owners) AND tenant_id = tenant AND artifact_id = ANY (disowned);
  DELETE FROM artifacts WHERE tenant_id = tenant AND artifact_id = ANY (disowned) AND NOT EXISTS (
    SELECT FROM artifact_owners AS kept WHERE kept.tenant_id = tenant AND kept.artifact_id = artifacts.artifact_id);
  RETURN '{}';
END $$;

CREATE FUNCTION swap_records(tenant text, swaps jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  swap jsonb;
BEGIN
  FOR swap IN SELECT jsonb_array_elements(swaps) LOOP
    IF (SELECT value FROM records WHERE tenant_id = tenant AND key = swap->>'key' FOR UPDATE)
      IS DISTINCT FROM swap->>'was' THEN RETURN 'stale'; END IF;
  END LOOP;
  FOR swap IN SELECT jsonb_array_elements(swaps) LOOP
    CONTINUE WHEN swap->>'value' IS NOT DISTINCT FROM swap->>'was';
    IF swap ? 'value' THEN
      INSERT INTO records VALUES (tenant, swap->>'key', swap->>'value')
        ON CONFLICT (tenant_id, key) DO UPDATE SET value = excluded.value;
    ELSE
      DELETE FROM records WHERE tenant_id = tenant AND key = swap->>'key';
    END IF;
  END LOOP;
  RETURN 'swapped';
END $$;`;
