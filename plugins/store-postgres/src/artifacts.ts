import { artifactIdOf, type ArtifactOwner, type ArtifactStore } from '@actoviq/core';
import type { Context } from './context.ts';
import { FORMAT } from './format/migrations.ts';
import { toKey } from './keys.ts';

const keyOf = (owner: ArtifactOwner): string =>
  toKey('sessionId' in owner ? `session ${owner.sessionId}` : `run ${owner.runId}`);

export function artifactStore({ database, writer }: Context, tenant: string): ArtifactStore {
  const { schema } = database;
  return {
    // Not in a batch, where large bytes would hold up the renewal of leases.
    put: (given, owner) =>
      writer.accept(async () => {
        // A copy, so that what is stored is what was hashed.
        const bytes = new Uint8Array(given);
        const id = await artifactIdOf(bytes);
        const source = `SELECT ${schema}.put_artifact(${FORMAT}, $1, $2, $3, $4)`;
        await database.query(source, tenant, id, bytes, owner ? keyOf(owner) : '');
        return id;
      }),
    async get(artifactId) {
      const source = `SELECT bytes FROM ${schema}.artifacts WHERE tenant_id = $1 AND artifact_id = $2`;
      const [row] = await database.query<{ bytes: Uint8Array }>(source, tenant, toKey(artifactId));
      return row && new Uint8Array(row.bytes);
    },
    async delete(artifactId) {
      const request = { type: 'delete-artifact', artifact: toKey(artifactId) };
      await writer.accept(() => writer.send({ tenant, locks: [], request }));
    },
  };
}
