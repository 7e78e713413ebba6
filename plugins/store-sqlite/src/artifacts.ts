import { createHash } from 'node:crypto';
import type { ArtifactOwner, ArtifactStore } from '@actoviq/core';
import type { Context } from './context.ts';
import { toKey } from './keys.ts';

const INSERT = 'INSERT INTO artifacts (tenant_id, artifact_id, bytes) VALUES (?, ?, ?) ON CONFLICT DO NOTHING';
const SELECT = 'SELECT bytes FROM artifacts WHERE tenant_id = ? AND artifact_id = ?';
const DELETE = 'DELETE FROM artifacts WHERE tenant_id = ? AND artifact_id = ?';

const OWN = 'INSERT INTO artifact_owners (tenant_id, artifact_id, owner) VALUES (?, ?, ?) ON CONFLICT DO NOTHING';
const DISOWN = 'DELETE FROM artifact_owners WHERE tenant_id = ? AND owner = ? RETURNING artifact_id';
const IS_OWNED = 'SELECT 1 FROM artifact_owners WHERE tenant_id = ? AND artifact_id = ?';

const keyOf = (owner: ArtifactOwner): string =>
  toKey('sessionId' in owner ? `session ${owner.sessionId}` : `run ${owner.runId}`);

/** Deletes the owner's artifacts, except those that another owner has too. */
export function disownArtifacts({ sql }: Context, tenant: string, owner: ArtifactOwner): void {
  for (const { artifact_id } of sql.all<{ artifact_id: string }>(DISOWN, tenant, keyOf(owner))) {
    if (!sql.get(IS_OWNED, tenant, artifact_id)) sql.run(DELETE, tenant, artifact_id);
  }
}

export function artifactStore({ sql, transactions }: Context, tenant: string): ArtifactStore {
  return {
    async put(given, owner) {
      // A copy, so that what is stored is what was hashed.
      const bytes = new Uint8Array(given);
      // Not `artifactIdOf`: while it was awaited, `close` could overtake the write.
      const id = `sha256-${createHash('sha256').update(bytes).digest('hex')}`;
      await transactions.write(() => {
        sql.run(INSERT, tenant, id, bytes);
        sql.run(OWN, tenant, id, owner ? keyOf(owner) : '');
      });
      return id;
    },
    async get(artifactId) {
      const row = await transactions.read(() => sql.get<{ bytes: Buffer }>(SELECT, tenant, artifactId));
      return row && new Uint8Array(row.bytes);
    },
    delete: (artifactId) => transactions.write(() => void sql.run(DELETE, tenant, artifactId)),
  };
}
