import { jsonSchema } from '@actoviq/core';
import { ECHO_SCHEMA, type EchoInput } from '../sample/script.ts';

/** Plain JSON Schema, as pi takes it, and enforced. */
export const echoInput = jsonSchema<EchoInput>(ECHO_SCHEMA, (value) =>
  typeof value === 'object' && value !== null && 'i' in value && typeof value.i === 'number'
    ? { value: { i: value.i } }
    : { issues: [{ message: 'Expected a number.', path: ['i'] }] },
);
