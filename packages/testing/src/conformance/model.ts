import { describe, expect, it } from 'vitest';
import { modelCases } from './model-cases.ts';
import type { ModelSubject } from './model-trial.ts';

export { modelCases } from './model-cases.ts';
export type { ModelSubject } from './model-trial.ts';

export interface DescribeModelOptions extends ModelSubject {
  /** The names of cases that do not apply, each with its reason. */
  readonly skip?: Readonly<Record<string, string>>;
}

/** Checks a provider's model against the `Model` contract, over HTTP to a loopback server. */
export function describeModel(name: string, { skip = {}, ...subject }: DescribeModelOptions): void {
  const unknown = Object.keys(skip).find((title) => !(title in modelCases));
  if (unknown) throw new Error(`There is no model case "${unknown}" to skip.`);
  describe(`${name} conforms to Model`, () => {
    it.for(Object.entries(modelCases))('%s', async ([title, check], context) => {
      context.skip(title in skip, skip[title]);
      await expect(check(subject)).resolves.toBeUndefined();
    });
  });
}
