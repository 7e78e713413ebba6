import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { ActoviqError } from '@actoviq/core';
import ipaddr from 'ipaddr.js';

export interface GuardOptions {
  /** Hosts (`wiki.corp`, `localhost:3000`) and ranges (`10.1.0.0/16`) that may be reached although they are private. */
  readonly allowPrivate?: readonly string[];
  /** When given, only these hosts may be reached. `*.example.com` stands for its subdomains. */
  readonly allowedHosts?: readonly string[];
  /** Gives a host name's IP addresses. Defaults to the system's resolver. */
  readonly resolve?: (hostname: string) => Promise<readonly string[]> | readonly string[];
}

/**
 * Rejects unless the URL may be reached. Connect with the `lookup` that it gives, which answers with the addresses that
 * were checked: a second query might be answered differently.
 */
export type Guard = (url: URL) => Promise<LookupFunction>;

export const MAX_URL_CHARS = 8192;

/** It lies in a public range, but is the platform's own service on every Azure machine. */
const AZURE_HOST_ADDRESS = '168.63.129.16';

/** False for loopback, private, link-local, shared, multicast and reserved addresses, in any spelling. */
export function isPublicAddress(text: string): boolean {
  if (!isIP(text) || text.includes('%')) return false;
  const address = ipaddr.parse(text);
  if (address.kind() === 'ipv4') return address.range() === 'unicast' && text !== AZURE_HOST_ADDRESS;
  // A network with only IPv6 reaches all of IPv4 through this prefix.
  if (address.match(ipaddr.parseCIDR('64:ff9b::/96')))
    return isPublicAddress(address.toByteArray().slice(12).join('.'));
  return address.range() === 'unicast' && address.match(ipaddr.parseCIDR('2000::/3'));
}

const refused = (message: string): ActoviqError => new ActoviqError('url_refused', message);

export function parseWebUrl(text: string, base?: URL): URL {
  if (text.length > MAX_URL_CHARS) throw refused(`The URL is longer than ${MAX_URL_CHARS} characters.`);
  const url = URL.parse(text, base?.href);
  if (!url || !/^https?:$/.test(url.protocol)) throw refused('The URL must begin with http:// or https://.');
  if (url.username || url.password) throw refused('The URL must hold no user name or password.');
  return url;
}

export const hostOf = (url: URL): string => url.hostname.replace(/^\[|]$/g, '');
export const portOf = (url: URL): number => Number(url.port || (url.protocol === 'https:' ? 443 : 80));

const withoutRootDot = (url: URL): string => url.hostname.replace(/\.$/, '');

function hostRule(rule: string, option: string): (url: URL) => boolean {
  const [, wildcard, host = '', port] = /^(\*\.)?(\[[^\]]+]|[^\s:/@*?#]+)(?::(\d+))?$/.exec(rule) ?? [];
  const parsed = host && URL.parse(`http://${host}`);
  if (!parsed) {
    const advice = 'Write it as example.com, *.example.com, localhost:3000 or [::1].';
    throw new ActoviqError('invalid_definition', `"${rule}" in ${option} is no host. ${advice}`);
  }
  const name = withoutRootDot(parsed);
  return (url) =>
    (wildcard ? withoutRootDot(url).endsWith(`.${name}`) : withoutRootDot(url) === name) &&
    (!port || Number(port) === portOf(url));
}

function inRange(text: string, range: ReturnType<typeof ipaddr.parseCIDR>): boolean {
  const address = ipaddr.process(text);
  return address.kind() === range[0].kind() && address.match(range);
}

const systemResolver = async (hostname: string): Promise<string[]> =>
  (await lookup(hostname, { all: true })).map(({ address }) => address);

export function createGuard({ allowPrivate = [], allowedHosts, resolve = systemResolver }: GuardOptions): Guard {
  const allowed = allowedHosts?.map((rule) => hostRule(rule, 'allowedHosts'));
  const ranges = allowPrivate.filter((rule) => ipaddr.isValidCIDR(rule)).map((rule) => ipaddr.parseCIDR(rule));
  const trusted = allowPrivate
    .filter((rule) => !ipaddr.isValidCIDR(rule))
    .map((rule) => hostRule(rule, 'allowPrivate'));
  const isOpen = (address: string): boolean =>
    isPublicAddress(address) || ranges.some((range) => inRange(address, range));

  return async (url) => {
    if (allowed && !allowed.some((matches) => matches(url))) throw refused(`${url.host} is not among allowedHosts.`);
    const host = hostOf(url);
    const addresses = (isIP(host) ? [host] : await resolve(host)).map((address) => ({
      address,
      family: isIP(address),
    }));
    const [first] = addresses;
    if (!first || addresses.some(({ family }) => !family))
      throw new ActoviqError('fetch_failed', `No address was found for ${host}.`);
    // The address stays out of the message, or a model could map the network by name.
    if (!trusted.some((matches) => matches(url)) && !addresses.every(({ address }) => isOpen(address)))
      throw refused(`${url.host} is a private address. The application can permit it with allowPrivate.`);
    return (_host, { all }, done) =>
      process.nextTick(() => (all ? done(null, addresses) : done(null, first.address, first.family)));
  };
}
