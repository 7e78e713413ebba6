import { maskSecrets, sliceText } from '@actoviq/core';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parsePartialJson } from '../src/host/partial-json.ts';
import { parseStepId, stepId } from '../src/kernel/ids.ts';
import { digest } from '../src/util/digest.ts';
import { Heap } from '../src/util/heap.ts';
import { fromJson, toJson } from '../src/util/json.ts';

const seeded = { seed: 1, numRuns: 300 };
const keys = fc.oneof(fc.constantFrom('$bytes', '$plain', '__proto__'), fc.string());

describe('stored values', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { depthSize: 'small' },
      fc.oneof(fc.string({ unit: 'binary' }), fc.integer(), fc.boolean(), fc.constant(null), fc.uint8Array()),
      fc.array(tie('value')),
      fc.array(fc.tuple(keys, tie('value'))).map(Object.fromEntries),
    ),
  }));

  it('come back as they went in', () => {
    fc.assert(
      fc.property(value, (given) => {
        expect(fromJson(JSON.parse(JSON.stringify(toJson(given, 'It'))))).toEqual(given);
      }),
      seeded,
    );
  });

  const cycle: Record<string, unknown> = {};
  cycle.self = cycle;
  it.each([
    [{ a: [new Set()] }, 'It holds a Set at a.0.'],
    [[undefined], 'It holds undefined at 0.'],
    [NaN, 'It holds NaN.'],
    [1n, 'It holds a bigint.'],
    [cycle, 'It holds a cycle'],
  ])('are refused by name (%#)', (given, message) => {
    expect(() => toJson(given, 'It')).toThrow(message);
  });

  it('have digests that ignore the order of keys, and never change', () => {
    expect([digest({ a: 1, b: [2] }), digest({ b: [2], a: 1 })]).toEqual(['0brzh531g1zp60', '0brzh531g1zp60']);
  });
});

describe('partial JSON', () => {
  function isPrefixOf(part, whole): boolean {
    if (typeof part === 'string') return typeof whole === 'string' && whole.startsWith(part);
    if (typeof part !== 'object' || part === null) return part === whole;
    return Object.entries(part).every(([key, field]) => isPrefixOf(field, whole[key]));
  }

  it('gives a true part of the value at every cut, and the whole at the end', () => {
    const document = fc.oneof(
      fc.dictionary(fc.string(), fc.jsonValue({ stringUnit: 'binary' })),
      fc.array(fc.jsonValue()),
    );
    fc.assert(
      fc.property(document, fc.constantFrom(0, 2), (given, indent) => {
        const text = JSON.stringify(given, null, indent);
        const whole = JSON.parse(text);
        for (let end = 1; end < Math.min(text.length, 300); end++)
          expect(isPrefixOf(parsePartialJson(text.slice(0, end)), whole)).toBe(true);
        expect(parsePartialJson(`\`\`\`json\n${text}\n\`\`\``)).toEqual(whole);
      }),
      { ...seeded, numRuns: 100 },
    );
  });

  it('reads a string of millions of escapes', () => {
    expect(parsePartialJson(`["${'a\\n'.repeat(3_000_000)}`)?.[0]).toHaveLength(6_000_000);
  });
});

it('step ids can be taken apart again', () => {
  const text = fc.string({ unit: fc.constantFrom('a', ':', '%', '@', '3A', '25', '/') });
  fc.assert(
    fc.property(text, text, (runId, key) => {
      expect(parseStepId(stepId(runId, key))).toEqual({ runId, key });
    }),
    seeded,
  );
});

it('slices of text join up, and never split a pair', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.nat(20), (text, at) => {
      const parts = [sliceText(text, 0, at), sliceText(text, at, text.length)];
      expect([parts.join(''), parts.every((part) => part.isWellFormed())]).toEqual([text, true]);
    }),
    seeded,
  );
});

it('secrets are masked', () => {
  expect(maskSecrets('/x?apiKey=a&client_secret=b&page=2')).toBe(
    '/x?apiKey=[redacted]&client_secret=[redacted]&page=2',
  );
  expect(maskSecrets('Bearer abcdefghijkl.mn at postgres://app:pw@db for task-1234567890123')).toBe(
    'Bearer [redacted] at postgres://app:[redacted]@db for task-1234567890123',
  );
});

it('the heap gives what remains in order', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(50), fc.boolean()), { maxLength: 80, size: 'max' }), (plan) => {
      const heap = new Heap();
      plan
        .map(([rank]) => heap.add({ rank, index: -1, run() {} }))
        .forEach((node, at) => plan[at][1] && heap.remove(node));
      const ranks: number[] = [];
      for (let node; (node = heap.first); heap.remove(node)) ranks.push(node.rank);
      expect(ranks).toEqual(
        plan
          .filter(([, removed]) => !removed)
          .map(([rank]) => rank)
          .sort((a, b) => a - b),
      );
    }),
    seeded,
  );
});
