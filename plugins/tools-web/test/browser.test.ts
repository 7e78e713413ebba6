import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { defineAgent, isResult } from '@actoviq/core';
import { createRuntime } from '@actoviq/core/runtime';
import { scriptedModel } from '@actoviq/testing';
import { describeMiddleware } from '@actoviq/testing/conformance';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { browser } from '../src/browser.ts';
import { endless, guarded, redirect, serve } from './site.ts';

const site = await serve({
  '/': `<title>Shop</title><form action=/order><input name=item aria-label=Item>
    <select name=size aria-label=Size><option>Small<option>Big</select></form>
    <button onclick="this.textContent = 'Liked'; document.cookie = 'liked=1'">Like</button>
    <a href=/cookies target=_blank>Cookies</a>`,
  '/order': '<h1>Thanks</h1>',
  '/cookies': (response, { headers }) => response.end(`Cookies: ${headers.cookie ?? 'none'}`),
  '/endless': endless,
});
const inside = await serve({ '/': 'Secret' });
const runtime = createRuntime();
const shared = browser({ ...guarded, maxChars: 5000, maxBytes: 200_000, maxPages: 2 });
afterAll(async () => {
  await runtime.close();
  for (const server of [site, inside]) server.close();
});

const call = (name, input = {}) => ({ name: `browser_${name}`, input });
const open = (path) => call('open', { url: site.url(path) });

/** Each turn is a call, a list of calls, or a function that is given a finder of refs and returns either. */
async function browse(turns, { middleware = shared, ...options } = {}) {
  const replies = turns.map((turn) => async ({ items }) => {
    const view = items.findLast((item) => item.output?.text)?.output.text;
    const refOf = (label) => new RegExp(`"${label}".*?\\[ref=(\\w+)`).exec(view)[1];
    return { calls: [typeof turn === 'function' ? await turn(refOf) : turn].flat() };
  });
  const agent = defineAgent({ id: 'surfer', model: scriptedModel([...replies, 'Done.']), middleware: [middleware] });
  const result = await runtime.run(agent, 'Go', options);
  return Object.assign(result.items.filter(isResult), { result });
}

test('clicks, types and takes a screenshot, in the order asked', async () => {
  const [opened, liked, , ordered, shot] = await browse([
    open('/'),
    (refOf) => call('click', { ref: refOf('Like') }),
    (refOf) => [
      call('type', { ref: refOf('Size'), text: 'Big' }),
      call('type', { ref: refOf('Item'), text: 'tea & "cake"', submit: true }),
      call('screenshot'),
    ],
  ]);
  expect(opened.output.sources).toEqual([{ url: site.url(), title: 'Shop' }]);
  expect(liked.output.text).toContain('button "Liked"');
  expect(ordered.output.text).toContain('heading "Thanks"');
  expect(site.seen.requests).toContain('/order?item=tea+%26+%22cake%22&size=Big');
  expect(shot.content).toMatchObject([
    { type: 'image', mediaType: 'image/jpeg', data: expect.stringMatching(/^\/9j\//) },
  ]);
});

test('follows a new window, and shares no page or cookie with another run', async () => {
  const clicks = ['Like', 'Cookies'].map((label) => (refOf) => call('click', { ref: refOf(label) }));
  const first = await browse([open('/'), ...clicks]);
  expect(first.at(-1).output.text).toContain('liked=1');

  const [early, cookies, missing, absent] = await browse([
    call('read'),
    open('/cookies'),
    call('click', { ref: 'e99' }),
    open('/absent'),
  ]);
  expect(early).toMatchObject({ status: 'error', output: expect.stringContaining('no page is open') });
  expect(cookies.output.text).toContain('Cookies: none');
  expect(missing).toMatchObject({ status: 'error', output: expect.stringContaining('Nothing was done') });
  expect(absent.output).toContain('HTTP status 404');
});

test('nothing in a page reaches a private address', async () => {
  const udp = createSocket('udp4');
  const packets = [];
  await once(udp.on('message', (packet) => packets.push(packet)).bind(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void udp.close());
  const hosts = ['inside.test', '127.0.0.1'];
  const done = Promise.withResolvers();
  Object.assign(site.routes, {
    '/away': redirect(inside.url('/', '127.0.0.1')),
    '/done': (response) => done.resolve(response.end()),
    '/probe': `<img src=/away><iframe src="${inside.url('/', '127.0.0.1')}"></iframe><script type=module>
      const socket = (url) => new Promise((end) => (new WebSocket(url).onclose = end));
      const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${udp.address().port}' }] });
      const gathered = new Promise((end) => (peer.onicecandidate = ({ candidate }) => candidate || end()));
      peer.createDataChannel('x');
      await peer.setLocalDescription();
      const places = ${JSON.stringify(hosts.map((host) => `${host}:${inside.port}`))};
      await Promise.allSettled([gathered, ...places.flatMap((at) => [fetch('http://' + at), fetch('https://' + at), socket('ws://' + at)])]);
      fetch('/done');</script>`,
  });

  const [probe, , ...refused] = await browse([
    open('/probe'),
    () => done.promise.then(() => call('read')),
    [open('/away'), ...hosts.map((host) => call('open', { url: inside.url('/', host) }))],
    call('open', { url: 'file:///absent' }),
  ]);
  expect(probe.output.problems.join()).toContain('is a private address');
  expect(refused.map(({ output }) => /private address|must begin with http/.test(output))).toEqual(Array(4).fill(true));
  expect({ connections: inside.seen.connections, packets }).toEqual({ connections: 0, packets: [] });
});

test('a page opens right after one that was refused', async () => {
  const refused = call('open', { url: inside.url('/', 'inside.test') });
  const results = await browse([[refused, open('/order'), refused, open('/order')]]);
  expect(results.map(({ status }) => status)).toEqual(['error', 'ok', 'error', 'ok']);
});

test('a permitted host can be reached through a tunnel, as HTTPS and WebSockets need', async () => {
  const reached = Promise.withResolvers();
  site.routes['/live'] = '<script>new WebSocket("/socket")</script>';
  site.routes['/socket'] = (response, { headers }) => reached.resolve(response.end() && headers.upgrade);
  await browse([open('/live'), () => reached.promise.then(() => call('read'))]);
  expect(await reached.promise).toBe('websocket');
});

test('a long page is cut, and an endless download is stopped', async () => {
  site.routes['/long'] = `${'<p>Line'.repeat(1000)}<script src=/endless></script>`;
  const [{ output }] = await browse([open('/long')]);
  expect(output).toMatchObject({ truncated: true, problems: ['The page loaded more than 200000 bytes.'] });
  expect(output.text).toHaveLength(5000);
});

test.each([
  ['eats memory', 'for (const kept = []; ; ) kept.push(Array(1e6).fill(0.5))'],
  ['floods its console', 'console.log("x".repeat(300_000))'],
])('a page that %s is closed, and the next one opens', async (_what, script) => {
  site.routes['/hog'] = `<script>${script}</script>`;
  const [hog, next] = await browse([open('/hog'), open('/order')]);
  expect(hog.status).toBe('error');
  expect(next.output.text).toContain('Thanks');
});

test('a click that hangs the page has an unknown outcome, and the page is closed', async () => {
  site.routes['/hang'] = '<button onclick="for (;;);">Pay</button>';
  const middleware = browser({ ...guarded, timeoutMs: 4000 });
  const results = await browse([open('/hang'), (refOf) => call('click', { ref: refOf('Pay') }), call('read')], {
    middleware,
  });
  expect(results.map(({ status }) => status)).toEqual(['ok', 'unknown', 'error']);
  expect(results.result.unknownEffects).toMatchObject([{ name: 'browser_click' }]);
});

test('an approved click does nothing once its page has made way for others', async () => {
  const policy = { requireApproval: ['browser_click'] };
  const park = () => browse([open('/'), (refOf) => call('click', { ref: refOf('Like') })], { policy });
  const parked = [await park(), await park(), await park()];
  const statuses = [];
  for (const { result } of parked) {
    const approval = { id: result.interruptions[0].id, decision: 'approve' };
    statuses.push((await runtime.resume(result.runId, [approval]).result).items.findLast(isResult).status);
  }
  expect(statuses).toEqual(['error', 'ok', 'ok']);
});

test('a missing browser is named', async () => {
  const [{ output }] = await browse([open('/')], { middleware: browser({ ...guarded, executablePath: '/absent' }) });
  expect(output).toContain('Chromium did not start');
});

describeMiddleware('browser', { create: () => browser(guarded) });
