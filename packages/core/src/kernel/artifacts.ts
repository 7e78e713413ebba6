import type { RunInfo } from '../contracts/run.ts';
import type { ArtifactOwner, ArtifactStore } from '../contracts/store.ts';

export function ownerOf({ rootRunId, sessionId, rootSessionId = sessionId }: RunInfo): ArtifactOwner {
  return rootSessionId === undefined ? { runId: rootRunId } : { sessionId: rootSessionId };
}

export function ownedArtifacts(store: ArtifactStore, owner: ArtifactOwner): ArtifactStore {
  return {
    put: (bytes, other = owner) => store.put(bytes, other),
    get: (id) => store.get(id),
    delete: (id) => store.delete(id),
  };
}

/** The bytes of each stored artifact that this JSON names. */
export async function artifactsNamedIn(store: ArtifactStore, json: unknown): Promise<Uint8Array[]> {
  const ids = new Set(JSON.stringify(json).match(/sha256-[\da-f]{64}/g));
  return (await Promise.all([...ids].map((id) => store.get(id)))).filter((bytes) => bytes !== undefined);
}

/** Lets a copy keep its artifacts when the original goes. */
export async function shareArtifacts(store: ArtifactStore, json: unknown, owner: ArtifactOwner): Promise<void> {
  for (const bytes of await artifactsNamedIn(store, json)) await store.put(bytes, owner);
}
