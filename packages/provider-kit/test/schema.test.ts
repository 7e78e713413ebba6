import { looseSchema, strictSchema } from '@actoviq/provider-kit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';

const jsonOf = (schema) => z.toJSONSchema(schema, { io: 'input' });
const holding = (value) => ({ type: 'object', properties: { value }, required: ['value'] });

describe('strictSchema', () => {
  it('closes fixed shapes, recursive ones and discriminated unions too', () => {
    const node = z.object({
      shape: z.discriminatedUnion('kind', [z.object({ kind: z.literal('a') }), z.object({ kind: z.literal('b') })]),
      get children() {
        return z.array(node);
      },
    });
    expect(strictSchema(jsonOf(node))).toMatchObject({
      additionalProperties: false,
      properties: {
        shape: { anyOf: [{ additionalProperties: false }, { additionalProperties: false }] },
        children: { items: { $ref: '#' } },
      },
    });
  });

  it('does not take a property or a constant for a keyword', () => {
    const properties = { default: { type: 'string' }, oneOf: { type: 'string', const: 'x' } };
    const schema = { type: 'object', properties, required: ['default', 'oneOf'] };
    expect(strictSchema(schema)).toEqual({ ...schema, additionalProperties: false });
  });

  it.for(
    Object.entries({
      'an optional property': jsonOf(z.object({ a: z.string().optional() })),
      'a default': jsonOf(z.object({ a: z.string().default('') })),
      'a record': jsonOf(z.object({ a: z.record(z.string(), z.string()) })),
      'extra properties': jsonOf(z.looseObject({ a: z.string() })),
      'a tuple': jsonOf(z.object({ a: z.tuple([z.string()]) })),
      'any value': holding({}),
      'a boolean schema': holding(true),
      'an array of anything': holding({ type: 'array' }),
      'overlapping branches': holding({ oneOf: [{ type: 'number' }, { type: 'integer' }] }),
      'a lookahead': holding({ type: 'string', pattern: '^(?!x)' }),
      'an unknown format': holding({ type: 'string', format: 'uri' }),
      'a described reference': holding({ $ref: '#', description: 'Again.' }),
      'a vast enum': holding({ type: 'number', enum: Array.from({ length: 1001 }, (_, n) => n) }),
      'deep nesting': Array.from({ length: 12 }).reduce(holding, { type: 'string' }),
      'a root that is no object': { type: 'string' },
    }),
  )('declines %s', ([, schema]) => {
    expect(strictSchema(schema)).toBeUndefined();
  });
});

it('looseSchema flattens a root that branches, and tells the branches in words', () => {
  const loose = looseSchema(jsonOf(z.union([z.object({ a: z.string() }), z.object({ b: z.number() })])));
  expect(loose).toEqual({
    type: 'object',
    properties: { a: {}, b: {} },
    description: expect.stringContaining('"anyOf"'),
  });
});

it('a dialect accepts exactly the values that the original does, short of undeclared properties', () => {
  const name = fc.constantFrom('a', 'b', 'default', 'items');
  const { object } = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 2, depthIdentifier: 'schema' },
      fc.constantFrom(
        z.string(),
        z.number().min(0),
        z.string().nullable(),
        z.enum(['x', 'y']),
        z.record(z.string(), z.number()),
      ),
      tie('any').map((item) => z.array(item)),
      tie('any').map((item) => item.optional()),
      tie('object'),
    ),
    object: fc
      .dictionary(name, tie('any'), { maxKeys: 2, depthIdentifier: 'schema' })
      .map((shape) => z.strictObject(shape)),
  }));
  const { value } = fc.letrec((tie) => ({
    inner: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('x', 1, -1, null),
      fc.array(tie('inner'), { maxLength: 1 }),
      tie('value'),
    ),
    value: fc.dictionary(name, tie('inner'), { maxKeys: 2, noNullPrototype: true }),
  }));
  const seen = { strict: 0, loose: 0, valid: 0 };
  const property = fc.property(object, fc.array(value, { minLength: 40, maxLength: 40 }), (schema, values) => {
    const original = jsonOf(schema);
    const before = structuredClone(original);
    const strict = strictSchema(original);
    seen[strict ? 'strict' : 'loose']++;
    const dialect = z.fromJSONSchema(strict ?? looseSchema(original));
    const verdicts = values.map((given) => schema.safeParse(given).success);
    seen.valid += verdicts.filter(Boolean).length;
    expect(values.map((given) => dialect.safeParse(given).success)).toEqual(verdicts);
    expect(original).toEqual(before);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(30);
});
