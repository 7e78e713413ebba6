import type { Awaitable, Store } from '@actoviq/core';
import { describe, expect, it } from 'vitest';
import { STORE_CASES } from './store/cases.ts';
import { withFixture } from './store/fixture.ts';

export interface StoreSubject {
  /** Returns a store with no data. It is called inside each test, so it can clean up with `onTestFinished`. */
  readonly create: () => Awaitable<Store>;
  /** The reason for leaving out a case, by the case's name. */
  readonly skip?: { readonly [name: string]: string };
}

/** Checks a store against the `Store` contract. Connections that are opened from one store must share its data. */
export function describeStore(name: string, { create, skip = {} }: StoreSubject): void {
  const names = Object.values(STORE_CASES).flatMap((cases) => Object.keys(cases));
  const stray = Object.keys(skip).find((skipped) => !names.includes(skipped));
  if (stray) throw new Error(`There is no store case "${stray}" to skip.`);

  describe.for(Object.entries(STORE_CASES))(`${name} as a store: $0`, ([, cases]) => {
    it.for(Object.keys(cases))('%s', async (title, test) => {
      test.skip(title in skip, skip[title]);
      expect.hasAssertions();
      await withFixture(await create(), cases[title] as (typeof cases)[string]);
    });
  });
}
