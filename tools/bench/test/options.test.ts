import { describe, expect, it } from 'vitest';
import { parseOptions } from '../src/options.ts';

describe('parseOptions', () => {
  it('lets a flag override what --quick chooses', () => {
    expect(parseOptions(['--quick', '-w', 'w5, tools'])).toMatchObject({
      workloads: [{ name: 'w5' }],
      scenarios: [{ name: 'tools' }],
      subjects: ['actoviq', 'pi'],
      samples: 3,
    });
  });

  it('expands a group', () => {
    const { workloads, scenarios } = parseOptions(['-w', 'scaling']);
    expect(workloads).toEqual([]);
    expect(scenarios).toEqual(parseOptions([]).scenarios);
  });

  it.each([
    [['-w', 'w9'], '--workloads has no "w9"'],
    [['-s', 'pie'], '--subjects has no "pie"'],
    [['-n', '0'], '--samples must be a whole number above 0'],
  ])('refuses %j', (args, message) => {
    expect(() => parseOptions(args)).toThrow(message);
  });
});
