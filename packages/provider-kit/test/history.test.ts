import { isCall, textMessage } from '@actoviq/core';
import { historyEncoder, toWire } from '@actoviq/provider-kit';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';

const native = { provider: 'mine', data: {} };
const call = (callId) => ({ type: 'tool-call', callId, name: 'f', arguments: '{}' });
const result = (callId, output = 'done') => ({ type: 'tool-result', callId, name: 'f', status: 'ok', output });

function encoder(encode = (item, { callId }) => ({ ...item, callId })) {
  const rules = {
    owns: ({ provider }) => provider === 'mine',
    accepts: () => true,
    callIdPattern: /^\w{1,9}$/,
    encode,
  };
  const encodeHistory = historyEncoder(rules);
  return (items) => encodeHistory(items, () => {});
}

const textsOf = ({ content }) => content.map(({ text }) => text);

it('makes any history valid', () => {
  const id = fc.constantFrom('a', 'b', '', 'c00000001', 'too.long|to:fit');
  const others = [
    textMessage('user', 'Hi'),
    textMessage('assistant', 'Hello'),
    textMessage('assistant', ''),
    { type: 'reasoning', text: '', native },
    { type: 'reasoning', text: '', native: { provider: 'theirs', data: {} } },
    { type: 'error', code: 'cancelled', message: '' },
  ];
  const encode = encoder();
  const history = fc.array(
    fc.oneof(
      id.map(call),
      id.map((callId) => result(callId)),
      fc.constantFrom(...others),
    ),
    { size: 'medium' },
  );
  const property = fc.property(history, (items) => {
    const turns = encode(items);
    const ids = turns.flatMap(({ said }) => said.filter(isCall).map(({ callId }) => callId));
    expect(new Set(ids.filter((callId) => /^\w{1,9}$/.test(callId))).size).toBe(items.filter(isCall).length);
    for (const { said, results } of turns) {
      expect(results.map(({ callId }) => callId)).toEqual(said.filter(isCall).map(({ callId }) => callId));
      expect(said.at(-1).type).not.toBe('reasoning');
    }
    expect(JSON.stringify(turns)).not.toMatch(/theirs|cancelled/);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

it('gives a result to the latest turn with its id, and within a turn in order', () => {
  const turns = encoder()([
    call('a'),
    textMessage('user', 'Hi'),
    call('a'),
    call('a'),
    result('a', '1'),
    result('a', '2'),
  ]);
  expect(turns.flatMap(({ results }) => results).map((sent) => textsOf(sent)[0])).toEqual([
    '[status: unknown]',
    '1',
    '2',
  ]);
});

it('moves a late result up to its call', () => {
  const [first, second] = encoder()([call('a'), textMessage('user', 'Hurry'), result('a')]);
  expect([textsOf(first.results[0]), textsOf(second.said[0])]).toEqual([['done'], ['Hurry']]);
});

it('encodes each item once, however long the history grows', () => {
  const encode = vi.fn(() => 'wire');
  const encodeHistory = encoder(encode);
  const items = [];
  for (let turn = 0; turn < 50; turn++) {
    items.push(call('same'), result('same'));
    encodeHistory(items);
  }
  expect(encode).toHaveBeenCalledTimes(100);
});

it('shows an artifact as a reference, unless the text beside it names it', () => {
  const artifact = (artifactId) => ({ type: 'artifact', artifactId, mediaType: 'text/csv' });
  const content = [{ type: 'text', text: 'See id-1.' }, artifact('id-1'), artifact('id-2')];
  expect(textsOf(encoder()([{ type: 'message', role: 'user', content }])[0].said[0])).toEqual([
    'See id-1.',
    '[Artifact id-2: text/csv]',
  ]);
});

it('mends the name and arguments of a call that went wrong', () => {
  const [{ said }] = encoder()([
    { ...call('a'), name: 'functions.f', arguments: '[1' },
    { ...call('b'), name: '' },
  ]);
  expect(said).toMatchObject([{ name: 'functions_f', arguments: '{}' }, { name: '_' }]);
});

it('toWire mends lone surrogates and nothing else', () => {
  const text = fc.string({ unit: fc.constantFrom('\ud83d', '\ude00', '\\', 'ud83d', '"', '\n', '\0') });
  const property = fc.property(text, (given) => {
    expect(JSON.parse(toWire({ [given]: given }))).toEqual({ [given.toWellFormed()]: given.toWellFormed() });
  });
  fc.assert(property, { seed: 9, numRuns: 300 });
});
