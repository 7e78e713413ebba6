import { gzipSync } from 'node:zlib';
import { describeTool } from '@actoviq/testing/conformance';
import fc from 'fast-check';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { fetchPage, webFetch } from '../src/index.ts';
import { endless, guarded, redirect, resolve, serve } from './site.ts';

const site = await serve({ '/': '<title>Home</title><p>Hello' });
const inside = await serve({ '/': 'Secret' });
afterAll(() => [site, inside].forEach((server) => server.close()));

function fetchFrom(route, options = {}) {
  site.routes['/docs/page'] = route;
  return fetchPage(site.url('/docs/page'), { ...guarded, ...options });
}
const typed =
  (type, body, headers = {}) =>
  (response) =>
    response.writeHead(200, { 'content-type': type, ...headers }).end(body);

describe('Markdown', () => {
  test('keeps what a reader sees, with absolute links', async () => {
    const page = await fetchFrom(`<!doctype html><title>Tea &amp;
      cake</title><style>p{}</style><script>if (a<b) "</p>"</script>
      <h1>Caf&eacute;</h1><p>See <a href=../menu/>the menu</a> or <a href="javascript:go()">this</a>.
      <p><img src=cup.png alt=Cup><img src="data:image/png;base64,AAAA"><span hidden>no</span>
      <div style="color:red; display: none">no</div><svg><title>no</title></svg><template>no</template>
      <ul><li>One<li>Two<ol start=3><li>Three</ol></ul>
      <table><tr><th>Size<th>Price<tr><td>Big<td>3</table>
      <pre><code class="x language-js">a &lt; b\n  &amp;amp;</code></pre>`);
    expect(page.sources).toEqual([{ url: site.url('/docs/page'), title: 'Tea & cake' }]);
    expect(page.truncated).toBe(false);
    expect(page.text.split('\n\n')).toEqual([
      '# Café',
      `See [the menu](${site.url('/menu/')}) or this.`,
      `![Cup](${site.url('/docs/cup.png')})`,
      '- One\n- Two\n  3. Three',
      '| Size | Price |\n| --- | --- |\n| Big | 3 |',
      '```js\na < b\n  &amp;\n```',
    ]);
  });

  test('loses no text in any soup of tags', async () => {
    const name = fc.constantFrom(
      ...'div p b a ul li table tbody tr td pre code blockquote h2 span font br dl dd'.split(' '),
    );
    const tag = fc.tuple(fc.constantFrom('<', '<', '</'), name).map((parts) => `${parts.join('')}>`);
    await fc.assert(
      fc.asyncProperty(fc.array(tag, { maxLength: 40, size: 'max' }), async (tags) => {
        const { text } = await fetchFrom(tags.map((one, at) => `${one}w${at}x`).join(''));
        expect(text.match(/w\d+x/g) ?? []).toEqual(tags.map((_, at) => `w${at}x`));
      }),
      { seed: 7, numRuns: 60 },
    );
  });

  test.each([
    ['a header', typed('text/html; charset=ISO-8859-1', Buffer.from('Caf\xe9 \x80', 'latin1')), 'Café €'],
    ['a meta tag', typed('text/html', Buffer.from('<meta charset=gbk>\xd6\xd0\xce\xc4', 'latin1')), '中文'],
    ['a byte-order mark', typed('text/plain', Buffer.from('\uFEFF<b>é', 'utf16le')), '<b>é'],
    ['nothing', typed('application/ld+json', '{"a":"é"}'), '{"a":"é"}'],
  ])('reads an encoding that %s gives', async (_what, route, text) => {
    expect((await fetchFrom(route)).text).toBe(text);
  });
});

describe('the guard', () => {
  const spellings = ['inside.test', '127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'];

  test.each(spellings)('refuses %s, directly and after a redirect, without connecting', async (host) => {
    const url = inside.url('/', host);
    await expect(fetchPage(url, { resolve })).rejects.toMatchObject({ code: 'url_refused' });
    await expect(fetchFrom(redirect(url))).rejects.toThrow(/is a private address/);
    expect(inside.seen.connections).toBe(0);
  });

  test('connects to the address that it checked, and checks again on each redirect', async () => {
    const lookUp = vi.fn(resolve);
    const page = await fetchFrom(redirect('/'), { resolve: lookUp });
    expect(page.sources).toEqual([{ url: site.url(), title: 'Home', redirectedFrom: site.url('/docs/page') }]);
    expect(lookUp.mock.calls).toEqual([['site.test'], ['site.test']]);
  });

  test.each(['data:text/plain,hello', 'file:///absent', site.url('/', 'me:word@site.test')])(
    'refuses %s',
    async (url) => {
      await expect(fetchPage(url, guarded)).rejects.toMatchObject({ code: 'url_refused' });
      await expect(fetchFrom(redirect(url))).rejects.toMatchObject({ code: 'url_refused' });
    },
  );
});

describe('limits', () => {
  test.each([
    ['an error status', undefined, /HTTP status 404/],
    ['a loop of redirects', redirect('/docs/page'), /redirected more than 10 times/],
    ['an image', typed('image/png', 'x'), /is image\/png/],
    ['a cut connection', (response) => response.write('Half', () => response.destroy()), /could not be read/],
  ])('%s fails by name', async (_what, route, message) => {
    await expect(fetchFrom(route)).rejects.toThrow(message);
  });

  test.each([
    ['a silent server', () => {}, {}],
    ['a body that stalls', (response) => response.write('Half'), {}],
    ['a silent resolver', '', { resolve: () => new Promise(() => {}) }],
  ])('%s runs out of time', async (_what, route, options) => {
    await expect(fetchFrom(route, { timeoutMs: 50, ...options })).rejects.toMatchObject({ code: 'fetch_timeout' });
  });

  test('an abort ends the request', async () => {
    const controller = new AbortController();
    const fetching = fetchFrom(() => controller.abort(new Error('Stop')), { signal: controller.signal });
    await expect(fetching).rejects.toThrow(/^Stop$/);
  });

  const megabyte = gzipSync('x'.repeat(2 ** 20));
  test.each([
    ['that never ends', endless],
    [
      'that inflates to 4 GiB',
      typed('text/plain', Buffer.concat(Array(4096).fill(megabyte)), { 'content-encoding': 'gzip' }),
    ],
    ['nested without end', '<blockquote><ul><li>x'.repeat(100_000)],
    ['of deeply quoted lines', `${'<blockquote>'.repeat(500)}<pre>${'x\n'.repeat(1e6)}`],
    ['of links on a long base', `<base href="/${'x'.repeat(8000)}/">${'<a href=a>x</a>'.repeat(100_000)}`],
  ])('a page %s is cut', async (_what, route) => {
    const { text, truncated } = await fetchFrom(route, { maxChars: 20_000 });
    expect(truncated).toBe(true);
    expect(text).toMatch(/x|more/);
    expect(text.length).toBeLessThanOrEqual(20_000);
  });

  test('a page is cut only past its limit, and never inside a character', async () => {
    const route = typed('text/plain', 'a😀');
    expect(await fetchFrom(route, { maxBytes: 5, maxChars: 3 })).toMatchObject({ text: 'a😀', truncated: false });
    expect(await fetchFrom(route, { maxBytes: 1 })).toMatchObject({ text: 'a', truncated: true });
    expect(await fetchFrom(route, { maxChars: 2 })).toMatchObject({ text: 'a', truncated: true });
    expect(() => webFetch({ maxBytes: NaN })).toThrow(/maxBytes must be a whole number/);
  });
});

describeTool('web_fetch', {
  world: () => site,
  tool: () => webFetch(guarded),
  input: { url: site.url() },
  invalidInputs: [{ url: 7 }],
  effects: () => [],
});
