import { artifactIdOf } from '@actoviq/core';
import { expect } from 'vitest';
import type { Cases } from './fixture.ts';

const ID_OF_ABC = 'sha256-ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';

export const ARTIFACT_CASES: Cases = {
  async 'names bytes by their digest, and keeps them once'({ artifacts }) {
    const bytes = new TextEncoder().encode('abc');
    expect(await Promise.all([artifacts.put(bytes), artifacts.put(bytes)])).toEqual([ID_OF_ABC, ID_OF_ABC]);
    expect(await artifacts.get(ID_OF_ABC)).toEqual(bytes);
    await artifacts.delete(ID_OF_ABC);
    expect(await artifacts.get(ID_OF_ABC)).toBeUndefined();
    await artifacts.delete(ID_OF_ABC);
  },

  async 'keeps no bytes, a megabyte, and a view of part of a buffer'({ artifacts }) {
    const megabyte = Uint8Array.from({ length: 2 ** 20 }, (_, at) => at * 31);
    for (const bytes of [new Uint8Array(), megabyte, megabyte.subarray(5, 300)]) {
      const id = await artifacts.put(bytes);
      const found = await artifacts.get(id);
      expect(id).toBe(await artifactIdOf(bytes));
      expect(found && (await artifactIdOf(new Uint8Array(found)))).toBe(id);
    }
  },

  async 'keeps bytes until their last owner is purged, and for good if they had none'({ artifacts, sessions }) {
    const [shared, kept] = [Uint8Array.of(1), Uint8Array.of(2)];
    for (const sessionId of ['a', 'b']) await artifacts.put(shared, { sessionId });
    const ids = [await artifactIdOf(shared), await artifacts.put(kept, { sessionId: 'a' })];
    await artifacts.put(kept);
    const found = (): Promise<unknown[]> => Promise.all(ids.map((id) => artifacts.get(id)));
    await sessions.purge('a');
    expect(await found()).toEqual([shared, kept]);
    await sessions.purge('b');
    expect(await found()).toEqual([undefined, kept]);
  },

  async 'shares no bytes with its callers'({ artifacts }) {
    const bytes = new TextEncoder().encode('abc');
    const putting = artifacts.put(bytes);
    bytes.fill(0);
    (await artifacts.get(await putting))?.fill(0);
    expect(new TextDecoder().decode(await artifacts.get(ID_OF_ABC))).toBe('abc');
  },
};
