import type { ConnectionOptions, Vendor } from '@actoviq/provider-kit';

export const ANTHROPIC: Vendor = {
  baseURL: 'https://api.anthropic.com',
  hosts: /^https:\/\/api\.anthropic\.com(\/|$)/,
  variables: 'ANTHROPIC',
};

/** The official client wants the address before `/v1`, and other libraries the one that ends in it. Both are taken. */
export const withoutVersion = <Options extends ConnectionOptions>(options: Options): Options => ({
  ...options,
  baseURL: options.baseURL?.replace(/\/v1\/?$/, ''),
});
