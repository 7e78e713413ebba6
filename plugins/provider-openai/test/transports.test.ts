import { inspect } from 'node:util';
import { textOf } from '@actoviq/core';
import { openai as official } from '@actoviq/provider-openai';
import { openai as light } from '@actoviq/provider-openai/fetch';
import { AzureOpenAI, OpenAI } from 'openai';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { ask, serve } from './support.ts';

const KEY = 'not-shaped-like-a-key';
const failureOf = (provider) => ask(provider.model('m')).catch((error) => error);

beforeEach(() => {
  vi.stubEnv('OPENAI_API_KEY', undefined);
  vi.stubEnv('OPENAI_BASE_URL', undefined);
});
afterEach(() => vi.unstubAllEnvs());

describe.for(Object.entries({ official, light }))('%s', ([, openai]) => {
  it('names a missing key, and sends nothing', async () => {
    const fetch = vi.fn();
    expect(await failureOf(openai({ fetch }))).toMatchObject({
      code: 'missing_api_key',
      message: expect.stringContaining('OPENAI_API_KEY'),
    });
    expect(fetch).not.toHaveBeenCalled();
  });

  it('goes to OpenAI by default, through the fetch that it is given', async () => {
    vi.stubEnv('OPENAI_API_KEY', KEY);
    const fetch = vi.fn(async () => Response.json({ output: [], usage: {} }));
    await ask(openai({ fetch }).model('m'));
    const [[url, { headers }]] = fetch.mock.calls;
    expect([url, headers.get('authorization')]).toEqual(['https://api.openai.com/v1/responses', `Bearer ${KEY}`]);
  });

  it('reads the environment at each request, and trims what was pasted', async () => {
    const server = await serve(() => 'Hi');
    const model = openai().model('m');
    vi.stubEnv('OPENAI_BASE_URL', `${server.url}/`);
    for (const key of ['first\n', ' second']) {
      vi.stubEnv('OPENAI_API_KEY', key);
      await ask(model);
    }
    expect(server.requests.map(({ path, headers }) => `${path} ${headers.authorization}`)).toEqual([
      '/v1/responses Bearer first',
      '/v1/responses Bearer second',
    ]);
  });

  it("keeps OpenAI's key from another server, and says when that one wants a key", async () => {
    vi.stubEnv('OPENAI_API_KEY', KEY);
    const server = await serve([], { apiKey: 'theirs' });
    expect(await failureOf(openai({ baseURL: server.url }))).toMatchObject({ code: 'missing_api_key' });
    expect(server.requests[0].headers.authorization).toBeUndefined();
  });

  it.for([{ 'api-key': KEY }, { Authorization: `Bearer ${KEY}` }])(
    'sends %o, and keeps it out of errors',
    async (headers) => {
      const server = await serve([], { apiKey: 'another' });
      const error = await failureOf(openai({ baseURL: server.url, headers }));
      expect(server.requests[0].rejection).toContain(KEY);
      expect(error.code).toBe('auth_failed');
      expect(inspect(error)).not.toContain(KEY);
    },
  );

  it.for([
    [{ apiKey: `${KEY}\nmore` }, 'auth_failed'],
    [{ baseURL: `http://user:${KEY}@127.0.0.1/v1` }, 'invalid_definition'],
    [{ baseURL: 'localhost:11434' }, 'invalid_definition'],
  ])('refuses %j without repeating it', async ([options, code]) => {
    const error = await failureOf(openai({ ...options, fetch: vi.fn() }));
    expect([error.code, error.retryable, inspect(error).includes(KEY)]).toEqual([code, undefined, false]);
  });

  it('names an unknown model', async () => {
    const server = await serve([], { models: ['other'] });
    expect(await failureOf(openai({ baseURL: server.url }))).toMatchObject({ code: 'unknown_model', status: 404 });
  });

  it("passes on a proxy's plain-text error", async () => {
    const server = await serve([{ status: 502, body: 'Bad gateway' }]);
    expect((await failureOf(openai({ baseURL: server.url }))).message).toBe(
      'openai/m: HTTP 502. The service said: Bad gateway',
    );
  });

  it('says why it could not connect', async () => {
    const fetch = () => Promise.reject(new TypeError('fetch failed', { cause: { code: 'ECONNREFUSED', key: KEY } }));
    const error = await failureOf(openai({ apiKey: KEY, fetch }));
    expect(error).toMatchObject({
      code: 'model_unavailable',
      retryable: true,
      message: expect.stringContaining('ECONNREFUSED'),
    });
    expect(inspect(error)).not.toContain(KEY);
  });

  it('refuses an unknown api', () => {
    expect(() => openai({ api: 'completions' })).toThrow("api must be 'responses' or 'chat'");
  });
});

describe("a host's client", () => {
  it('is used with its retries off, and its key stays out of errors', async () => {
    const server = await serve([{ status: 500, error: { message: KEY } }, 'Hi']);
    const provider = official({ client: new OpenAI({ baseURL: server.url, apiKey: KEY, maxRetries: 5 }) });
    expect((await failureOf(provider)).message).toMatch(/HTTP 500.*\[redacted]/);
    expect(textOf((await ask(provider.model('m'))).items)).toBe('Hi');
  });

  it.for([
    ['chat', '/openai/deployments/prod/chat/completions?api-version=v'],
    ['responses', '/openai/responses?api-version=v'],
  ])("may be Azure's, over %s", async ([api, path]) => {
    const server = await serve(['Hi'], { apiKey: KEY });
    const client = new AzureOpenAI({ endpoint: new URL(server.url).origin, apiKey: KEY, apiVersion: 'v' });
    const provider = official({ api, client });
    expect(textOf((await ask(provider.model('prod'))).items)).toBe('Hi');
    expect((await provider.embedder('vectors').embed(['a'])).vectors).toHaveLength(1);
    expect(server.requests.map((request) => request.path)).toEqual([
      path,
      '/openai/deployments/vectors/embeddings?api-version=v',
    ]);
  });

  it('cannot be mixed with options that it would ignore', () => {
    expect(() => official({ client: { post: vi.fn() }, apiKey: KEY })).toThrow('on the client');
  });
});
