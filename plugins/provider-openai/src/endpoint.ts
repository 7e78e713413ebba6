import { ActoviqError } from '@actoviq/core';
import type { OpenAIOptions } from './options.ts';

export interface Endpoint {
  readonly baseURL: string;
  /** Absent for a server that needs none. */
  readonly apiKey: string | undefined;
}

const OPENAI_HOST = /^https:\/\/([\w-]+\.)?api\.openai\.com(\/|$)/;

function env(name: string): string | undefined {
  return (globalThis as { process?: { env: Record<string, string | undefined> } }).process?.env[name];
}

export const missingKey = (): ActoviqError =>
  new ActoviqError('missing_api_key', 'No API key. Pass apiKey, or set OPENAI_API_KEY for OpenAI itself.');

/** Read for each request, so that the environment may be loaded after the provider is made. */
export function endpointOf(options: OpenAIOptions): Endpoint {
  const baseURL = (options.baseURL || env('OPENAI_BASE_URL')?.trim() || 'https://api.openai.com/v1').replace(/\/$/, '');
  const isOpenAI = OPENAI_HOST.test(baseURL);
  // An unset variable for another vendor's key must not hand that vendor the OpenAI one.
  const apiKey = (options.apiKey ?? (isOpenAI || !options.baseURL ? env('OPENAI_API_KEY') : ''))?.trim() || undefined;
  if (!/^https?:\/\/[^\s/@]+(\/|$)/i.test(baseURL)) {
    throw new ActoviqError('invalid_definition', 'baseURL must be an http(s) URL with no password.');
  }
  if (/[^ -~]/.test(apiKey ?? '')) throw new ActoviqError('auth_failed', 'The API key has a stray character.');
  if (isOpenAI && !apiKey) throw missingKey();
  return { baseURL, apiKey };
}
