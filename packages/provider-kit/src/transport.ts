// Where a request goes, and with which key.
import { ActoviqError } from '@actoviq/core';
import type { Transport, WireRequest } from './exchange.ts';

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export interface ConnectionOptions {
  /** Defaults to the vendor's variable for it, and then to the vendor's own. */
  readonly baseURL?: string;
  /** Defaults to the vendor's variable, which is never sent to another vendor's `baseURL` that was given here. */
  readonly apiKey?: string;
  /** Sent with every request. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly fetch?: Fetch;
}

export interface Vendor {
  readonly baseURL: string;
  /** Matches the vendor's own addresses. */
  readonly hosts: RegExp;
  /** The start of its variables' names, before `_API_KEY` and `_BASE_URL`. */
  readonly variables: string;
  /** Where the key goes, if not after `Bearer`. */
  readonly keyHeader?: string;
}

export interface Endpoint {
  readonly baseURL: string;
  /** Absent for a server that needs none. */
  readonly apiKey: string | undefined;
}

type Post = (endpoint: Endpoint, request: WireRequest, signal: AbortSignal | undefined) => Promise<Response>;

export const headerSecrets = (headers: ConnectionOptions['headers'] = {}): string[] =>
  Object.values(headers).map((value) => value.replace(/^Bearer /, ''));

/** The environment is read for each request, so that it may be loaded after the provider is made. */
export function directTransport(vendor: Vendor, options: ConnectionOptions, post: Post): Transport {
  const env = (name: string): string | undefined =>
    (globalThis as { process?: { env: Record<string, string | undefined> } }).process?.env[vendor.variables + name];
  const missingKey = (): ActoviqError =>
    new ActoviqError('missing_api_key', `No API key. Pass apiKey, or set ${vendor.variables}_API_KEY.`);
  let apiKey: string | undefined;
  return {
    secrets: () => [apiKey, ...headerSecrets(options.headers)],
    async send(request, signal) {
      const baseURL = (options.baseURL || env('_BASE_URL')?.trim() || vendor.baseURL).replace(/\/$/, '');
      const isVendor = vendor.hosts.test(baseURL);
      // An unset variable for another vendor's key must not hand that vendor this one's.
      apiKey = (options.apiKey ?? (isVendor || !options.baseURL ? env('_API_KEY') : ''))?.trim() || undefined;
      if (!/^https?:\/\/[^\s/@]+(\/|$)/i.test(baseURL)) {
        throw new ActoviqError('invalid_definition', 'baseURL must be an http(s) URL with no password.');
      }
      if (/[^ -~]/.test(apiKey ?? '')) throw new ActoviqError('auth_failed', 'The API key has a stray character.');
      if (isVendor && !apiKey) throw missingKey();
      const response = await post({ baseURL, apiKey }, request, signal);
      if (response.status !== 401 || apiKey || options.headers) return response;
      await response.body?.cancel();
      throw missingKey();
    },
  };
}

export function fetchTransport(vendor: Vendor, options: ConnectionOptions): Transport {
  const { keyHeader } = vendor;
  return directTransport(vendor, options, ({ baseURL, apiKey }, { path, body, headers: own }, signal) => {
    const headers = new Headers(own);
    if (apiKey) headers.set(keyHeader ?? 'authorization', keyHeader ? apiKey : `Bearer ${apiKey}`);
    for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
    headers.set('content-type', 'application/json');
    return (options.fetch ?? fetch)(baseURL + path, { method: 'POST', headers, body, signal });
  });
}
