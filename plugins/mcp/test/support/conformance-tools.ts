// The tools that the conformance suite expects of a server.
import { defineTool, jsonSchema, toolContent } from '@actoviq/core';
import * as z from 'zod';

const tool = (name, execute, more = {}) =>
  defineTool({ name, description: name, input: z.object({}), execute, ...more });
const returning = (name, ...parts) => tool(name, () => toolContent(parts));

function asking(name, properties) {
  const input = { message: 'Fill this in.', schema: { type: 'object', properties } };
  return tool(name, (_input, { ctx }) => ctx.wait('form', { decision: 'question', input }), { effect: 'composite' });
}

const data = new Uint8Array([1, 2, 3]);
const image = { type: 'image', mediaType: 'image/png', data };
const document = { type: 'document', mediaType: 'text/plain', data };
const options = ['option1', 'option2', 'option3'];
const titled = options.map((value) => ({ const: value, title: value }));
const addressBook = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: { address: { type: 'object', properties: { city: { type: 'string' } } } },
  properties: { address: { $ref: '#/$defs/address' } },
  additionalProperties: false,
};

export const CONFORMANCE_TOOLS = [
  tool('test_simple_text', () => 'Some text.'),
  returning('test_image_content', image),
  returning('test_audio_content', { type: 'audio', mediaType: 'audio/wav', data }),
  returning('test_embedded_resource', document),
  returning('test_multiple_content_types', { type: 'text', text: 'Several kinds.' }, image, document),
  tool('test_error_handling', () => Promise.reject(new Error('It failed.'))),
  tool('test_tool_with_progress', async (_input, { progress }) => {
    for (const step of ['one', 'two', 'three']) {
      progress(step);
      await new Promise((done) => setTimeout(done, 50));
    }
  }),
  tool('json_schema_2020_12_tool', () => 'ok', { input: jsonSchema(addressBook, (value) => ({ value })) }),
  asking('test_elicitation', { username: { type: 'string' }, email: { type: 'string' } }),
  asking('test_elicitation_sep1034_defaults', {
    name: { type: 'string', default: 'John Doe' },
    age: { type: 'integer', default: 30 },
    score: { type: 'number', default: 95.5 },
    status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
    verified: { type: 'boolean', default: true },
  }),
  asking('test_elicitation_sep1330_enums', {
    untitledSingle: { type: 'string', enum: options },
    titledSingle: { type: 'string', oneOf: titled },
    legacyEnum: { type: 'string', enum: options, enumNames: options },
    untitledMulti: { type: 'array', items: { type: 'string', enum: options } },
    titledMulti: { type: 'array', items: { anyOf: titled } },
  }),
];
