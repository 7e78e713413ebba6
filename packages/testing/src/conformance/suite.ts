import { describe, expect, it } from 'vitest';

export type Cases<TSubject> = { readonly [name: string]: (subject: TSubject) => Promise<void> };

export interface Skippable {
  /** The reason for leaving out a case, by the case's name. */
  readonly skip?: { readonly [name: string]: string };
}

export function describeCases<TSubject extends Skippable>(
  name: string,
  role: string,
  cases: Cases<TSubject>,
  subject: TSubject,
): void {
  const { skip = {} } = subject;
  const stray = Object.keys(skip).find((title) => !Object.hasOwn(cases, title));
  if (stray) throw new Error(`There is no case "${stray}" to skip.`);

  describe(`${name} as ${role}`, () => {
    it.for(Object.entries(cases))('$0', async ([title, check], test) => {
      test.skip(Object.hasOwn(skip, title), skip[title]);
      expect.hasAssertions();
      await check(subject);
    });
  });
}
