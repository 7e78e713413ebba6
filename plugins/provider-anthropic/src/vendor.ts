import type { ConnectionOptions, Vendor } from '@actoviq/provider-kit';

export const ANTHROPIC: Vendor = {
  baseURL: 'https://api.anthropic.com',
  hosts: /^https:\/\/api\.anthropic\.com(\/|$)/,
  variables: 'ANTHROPIC',
};

export const BETA_HEADER = 'anthropic-beta';

const isBeta = ([name]: readonly [string, string]): boolean => name.toLowerCase() === BETA_HEADER;

/** The betas in a host's headers, which must join those that a request needs and not replace them. */
export const betasIn = ({ headers = {} }: ConnectionOptions): string[] =>
  Object.entries(headers).flatMap((header) => (isBeta(header) ? (header[1].match(/[^\s,]+/g) ?? []) : []));

/** The options as a transport takes them. */
export const connectionOf = <Options extends ConnectionOptions>(options: Options): Options => ({
  ...options,
  // The official client wants the address before `/v1`, and other libraries the one that ends in it. Both are taken.
  baseURL: options.baseURL?.replace(/\/v1\/?$/, ''),
  headers: options.headers && Object.fromEntries(Object.entries(options.headers).filter((header) => !isBeta(header))),
});
