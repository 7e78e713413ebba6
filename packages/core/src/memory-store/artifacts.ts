import { artifactIdOf } from '../artifact-id.ts';
import type { ArtifactOwner, ArtifactStore } from '../contracts/store.ts';
import { cached } from '../util/cached.ts';
import type { Capacity } from './capacity.ts';

const keyOf = (owner: ArtifactOwner | undefined): string =>
  !owner ? '' : 'sessionId' in owner ? `session ${owner.sessionId}` : `run ${owner.runId}`;

export class MemoryArtifacts implements ArtifactStore {
  readonly #artifacts = new Map<string, { readonly bytes: Uint8Array; readonly owners: Set<string> }>();
  readonly #idsByOwner = new Map<string, Set<string>>();
  readonly #capacity: Capacity;

  constructor(capacity: Capacity) {
    this.#capacity = capacity;
  }

  async put(given: Uint8Array, owner?: ArtifactOwner): Promise<string> {
    const bytes = new Uint8Array(given);
    const id = await artifactIdOf(bytes);
    const { owners } = cached(this.#artifacts, id, () => {
      this.#capacity.take('maxArtifactBytes', bytes.length);
      return { bytes, owners: new Set<string>() };
    });
    owners.add(keyOf(owner));
    if (owner) cached(this.#idsByOwner, keyOf(owner), () => new Set<string>()).add(id);
    return id;
  }

  async get(id: string): Promise<Uint8Array | undefined> {
    return this.#artifacts.get(id)?.bytes.slice();
  }

  async delete(id: string): Promise<void> {
    this.#capacity.count('maxArtifactBytes', -(this.#artifacts.get(id)?.bytes.length ?? 0));
    this.#artifacts.delete(id);
  }

  forget(owner: ArtifactOwner): void {
    if (this.#idsByOwner.size === 0) return;
    const key = keyOf(owner);
    for (const id of this.#idsByOwner.get(key) ?? []) {
      const owners = this.#artifacts.get(id)?.owners;
      if (owners?.delete(key) && owners.size === 0) void this.delete(id);
    }
    this.#idsByOwner.delete(key);
  }
}
