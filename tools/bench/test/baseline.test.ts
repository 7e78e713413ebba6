import { describe, expect, it } from 'vitest';
import { findRegressions, updateBaseline } from '../src/baseline.ts';

const cost = (value: number) => ({ name: 'cost', value, higherIsBetter: false });
const rate = (value: number) => ({ name: 'rate', value, higherIsBetter: true });
const baseline = { cost: 0.4, rate: 2.2 };

describe('findRegressions', () => {
  it('flags a cost that has grown by 10%, and says by how much', () => {
    expect(findRegressions([cost(0.44)], baseline)).toEqual([{ ...cost(0.44), baseline: 0.4, worseBy: 0.1 }]);
  });

  it('flags a rate at which the same work costs 10% more', () => {
    expect(findRegressions([rate(2)], baseline)).toEqual([{ ...rate(2), baseline: 2.2, worseBy: 0.1 }]);
  });

  it('passes what is a little worse', () => {
    expect(findRegressions([cost(0.439), rate(2.01)], baseline)).toEqual([]);
  });

  it('passes what is better, in either direction', () => {
    expect(findRegressions([cost(0.1), rate(9)], baseline)).toEqual([]);
  });

  it('does not compare a score that has no baseline', () => {
    expect(findRegressions([cost(100)], { rate: 2.2 })).toEqual([]);
  });
});

describe('updateBaseline', () => {
  it('replaces what was measured, and keeps the rest', () => {
    expect(updateBaseline([cost(0.31234)], baseline)).toEqual({ cost: 0.312, rate: 2.2 });
  });
});
