import { describe, expect, it } from 'vitest';
import { type Comparison, figuresTable, judge } from '../src/comparison.ts';
import type { Target } from '../src/workloads.ts';

const cell = (times: number[], unfinished = false) => ({
  samples: times.map((cpuMs) => ({ cpuMs, wallMs: 0, units: 1, unfinished })),
  failed: times.length === 0,
});

const comparison = (target: Omit<Target, 'subject'>, ours = cell([5]), theirs = cell([10])): Comparison => ({
  workload: {
    name: 'w',
    title: 'Work',
    figures: [{ label: 'ms', read: ({ cpuMs }) => cpuMs, targets: [{ subject: 'actoviq', ...target }] }],
  },
  cells: new Map([
    ['actoviq', ours],
    ['pi', theirs],
  ]),
});

const half = { peer: 'pi', is: '≤', bound: 0.5 } as const;

describe('judge', () => {
  it('divides the medians', () => {
    expect(judge(comparison(half, cell([100, 3, 4]), cell([12, 8])))).toMatchObject([{ value: 0.4, met: true }]);
  });

  it.each([
    ['≤', 0.5, true],
    ['≤', 0.49, false],
    ['<', 0.5, false],
    ['≥', 0.5, true],
    ['≥', 0.51, false],
  ] as const)('finds that 0.5 %s %d is %s', (is, bound, met) => {
    expect(judge(comparison({ peer: 'pi', is, bound }))).toMatchObject([{ met, higherIsBetter: is === '≥' }]);
  });

  it('bounds the figure itself when the target names no peer', () => {
    expect(judge(comparison({ is: '≤', bound: 1 }))).toMatchObject([{ value: 5, met: false }]);
  });

  it('gives no verdict when the peer failed', () => {
    expect(judge(comparison(half, cell([5]), cell([])))).toEqual([]);
  });

  it('never counts unfinished work as meeting a target', () => {
    expect(judge(comparison(half, cell([1], true)))).toMatchObject([{ value: 0.1, met: false }]);
  });
});

describe('figuresTable', () => {
  it('marks a figure that was cut short, and a subject that failed', () => {
    const table = figuresTable([comparison(half, cell([1234], true), cell([]))], ['actoviq', 'bare', 'pi']);
    expect(table.split('\n').slice(0, 3)).toEqual([
      '| Workload     | Actoviq |     pi |',
      '| ------------ | ------: | -----: |',
      '| `w` Work, ms |  1,230† | failed |',
    ]);
  });
});
