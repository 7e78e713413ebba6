import { keepRaw } from '@actoviq/provider-kit';
import { expect, it } from 'vitest';

const KEY = 'odd.0123456789';
const URL = 'http://127.0.0.1/v1';

function keeping(respond, options = {}) {
  const kept = [];
  return { kept, fetch: keepRaw((raw) => kept.push(raw), { fetch: async () => respond(), ...options }) };
}

it('passes the body on untouched, and keeps it without credentials, cookies or what the redactor masks', async () => {
  const body = `${KEY} sk-abcdefghijklmnop Ada`;
  const headers = { 'set-cookie': 'a=b', 'x-echo': KEY };
  const { kept, fetch } = keeping(() => new Response(body, { status: 401, headers }), {
    redact: (text) => text.replace('Ada', '*'),
  });
  const response = await fetch(new Request(`${URL}?key=${KEY}`, { headers: { 'x-api-key': KEY } }));
  expect([response.status, await response.text()]).toEqual([401, body]);
  expect(kept).toEqual([
    {
      url: `${URL}?key=[redacted]`,
      status: 401,
      headers: { 'content-type': expect.any(String), 'x-echo': '[redacted]' },
      body: '[redacted] [redacted] *',
      isWhole: true,
    },
  ]);
});

it('keeps only the start of a long body, and no part of a key that lies across the limit', async () => {
  const { kept, fetch } = keeping(() => new Response(`ab${KEY}cd`), { maxChars: 9 });
  await (await fetch(URL, { headers: { authorization: `Bearer ${KEY}` } })).text();
  expect(kept).toMatchObject([{ body: 'ab[redact', isWhole: false }]);
});

it('keeps, once, a body that breaks, is abandoned or is absent', async () => {
  const bodies = [
    new ReadableStream({ pull: (stream) => stream.error(new Error('Cut.')) }),
    new ReadableStream(),
    null,
  ];
  const { kept, fetch } = keeping(() => new Response(bodies.shift()));
  await expect((await fetch(URL)).text()).rejects.toThrow('Cut.');
  await (await fetch(URL)).body.cancel();
  await fetch(URL);
  expect(kept.map(({ isWhole }) => isWhole)).toEqual([false, false, true]);
});
