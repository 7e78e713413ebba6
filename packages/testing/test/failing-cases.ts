import type { Cases } from '../src/conformance/suite.ts';

/** The names of the cases that a subject fails. */
export async function failingCases<TSubject>(cases: Cases<TSubject>, subject: TSubject): Promise<string[]> {
  const failing: string[] = [];
  for (const [name, check] of Object.entries(cases)) await check(subject).catch(() => failing.push(name));
  return failing;
}
