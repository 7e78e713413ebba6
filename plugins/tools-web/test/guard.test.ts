// Nothing here connects: the guard only judges addresses.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGuard } from '../src/guard.ts';
import { isPublicAddress } from '../src/index.ts';

const words = (text) => text.trim().split(/\s+/);
const verdict = (options, url) =>
  createGuard(options)(new URL(url)).then(
    () => 'open',
    ({ code }) => code,
  );

test('private, reserved and malformed addresses are not public', () => {
  const others = words(`
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.100.100.200 127.0.0.1 127.255.0.1 168.63.129.16 169.254.169.254 172.16.0.1
    172.31.255.255 192.0.0.192 192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1
    fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1 2001::1 2001:db8::1 2002:7f00:1:: 64:ff9b::a00:1
    64:ff9b:1::1 010.0.0.1 2130706433 example.com`);
  expect(others.filter(isPublicAddress)).toEqual([]);
  const open = words('1.1.1.1 172.32.0.1 100.128.0.1 2606:4700::1111 64:ff9b::101:101');
  expect(open.filter(isPublicAddress)).toEqual(open);
});

test('no IPv6 wrapping makes a private IPv4 address public', () => {
  const prefix = fc.constantFrom('::', '::ffff:', '::ffff:0:', '64:ff9b::');
  const network = fc.constantFrom('10.9', '127.0', '169.254', '192.168', '172.20');
  fc.assert(
    fc.property(prefix, network, fc.nat(255), fc.nat(255), (wrap, net, a, b) => {
      expect(isPublicAddress(`${wrap}${net}.${a}.${b}`)).toBe(false);
    }),
    { seed: 7 },
  );
});

test('a name is refused if any of its addresses is private', async () => {
  expect(await verdict({ resolve: () => ['1.1.1.1'] }, 'http://a.test')).toBe('open');
  expect(await verdict({ resolve: () => ['1.1.1.1', '10.0.0.1'] }, 'http://a.test')).toBe('url_refused');
  expect(await verdict({ resolve: () => [] }, 'http://a.test')).toBe('fetch_failed');
});

test.each([
  [{ allowPrivate: ['10.1.0.0/16'] }, 'http://a.test', 'open'],
  [{ allowPrivate: ['10.2.0.0/16', 'fc00::/7'] }, 'http://a.test', 'url_refused'],
  [{ allowPrivate: ['A.test:443'] }, 'https://a.test.', 'open'],
  [{ allowPrivate: ['a.test:443'] }, 'http://a.test', 'url_refused'],
  [{ allowPrivate: ['a.test'] }, 'http://b.a.test', 'url_refused'],
  [{ allowPrivate: ['*.test'], allowedHosts: ['*.a.test'] }, 'http://b.a.test', 'open'],
  [{ allowPrivate: ['*.test'], allowedHosts: ['*.a.test'] }, 'http://ba.test', 'url_refused'],
  [{ allowedHosts: ['a.test'] }, 'http://a.test', 'url_refused'],
])('with %j, %s is %s', async (options, url, expected) => {
  expect(await verdict({ ...options, resolve: () => ['10.1.2.3'] }, url)).toBe(expected);
});

test('a rule that is no host is refused at once', () => {
  expect(() => createGuard({ allowPrivate: ['http://a.test'] })).toThrow(/is no host/);
});
