import { createHash } from 'node:crypto';
import type { ArtifactStore } from '@actoviq/core';
import type { Context } from './context.ts';

const INSERT = 'INSERT INTO artifacts (tenant_id, artifact_id, bytes) VALUES (?, ?, ?) ON CONFLICT DO NOTHING';
const SELECT = 'SELECT bytes FROM artifacts WHERE tenant_id = ? AND artifact_id = ?';
const DELETE = 'DELETE FROM artifacts WHERE tenant_id = ? AND artifact_id = ?';

export function artifactStore({ sql, transactions }: Context, tenant: string): ArtifactStore {
  return {
    async put(given) {
      // A copy, so that what is stored is what was hashed.
      const bytes = new Uint8Array(given);
      // Not `artifactIdOf`: while it was awaited, `close` could overtake the write.
      const id = `sha256-${createHash('sha256').update(bytes).digest('hex')}`;
      await transactions.write(() => sql.run(INSERT, tenant, id, bytes));
      return id;
    },
    async get(artifactId) {
      const row = await transactions.read(() => sql.get<{ bytes: Buffer }>(SELECT, tenant, artifactId));
      return row && new Uint8Array(row.bytes);
    },
    delete: (artifactId) => transactions.write(() => void sql.run(DELETE, tenant, artifactId)),
  };
}
