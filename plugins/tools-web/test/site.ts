import { once } from 'node:events';
import { createServer } from 'node:http';

/** Knows only `.test` names, so that nothing in these tests can be sent beyond this machine. */
export function resolve(hostname) {
  if (!hostname.endsWith('.test')) throw new Error(`${hostname} is no test host.`);
  return ['127.0.0.1'];
}

export const guarded = { resolve, allowPrivate: ['site.test'] };

/** A loopback server. A route is HTML or a handler, and may be added later. */
export async function serve(routes = {}) {
  const seen = { connections: 0, requests: [] };
  const server = createServer((request, response) => {
    seen.requests.push(request.url);
    const route = routes[request.url.split('?')[0]];
    if (typeof route === 'function') route(response, request);
    else response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/html' }).end(route ?? 'Absent');
  }).on('connection', () => seen.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  return {
    port,
    routes,
    seen,
    url: (path = '/', host = 'site.test') => `http://${host}:${port}${path}`,
    close: () => server.close().closeAllConnections(),
  };
}

export const redirect = (location) => (response) => response.writeHead(302, { location }).end();

export const endless = (response) => {
  const more = () => response.write('<p>more'.repeat(10_000));
  response.writeHead(200, { 'content-type': 'text/html' }).on('drain', more);
  more();
};
