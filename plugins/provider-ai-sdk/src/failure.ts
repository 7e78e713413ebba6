import { ActoviqError, type ErrorCode, isActoviqError } from '@actoviq/core';
import { invalidResponse, parseJson, safeError, serviceError } from '@actoviq/provider-kit';
import type { APICallError } from '@ai-sdk/provider';

/** By name, since a provider brings its own copy of the classes. None of these passes on another attempt. */
const CODES: Readonly<Record<string, ErrorCode>> = {
  AI_LoadAPIKeyError: 'missing_api_key',
  AI_LoadSettingError: 'invalid_definition',
  AI_NoSuchModelError: 'unknown_model',
  AI_UnsupportedFunctionalityError: 'unsupported_capability',
  AI_InvalidArgumentError: 'invalid_request',
  AI_InvalidPromptError: 'invalid_request',
};

const UNREADABLE = /^AI_(JSONParse|TypeValidation|InvalidResponseData|EmptyResponseBody)Error$/;

function classify(thrown: unknown): unknown {
  if (isActoviqError(thrown)) return thrown;
  const {
    name = '',
    message = '',
    statusCode = 0,
    responseBody,
    responseHeaders,
  } = Object(thrown) as Partial<APICallError>;
  const code = CODES[name];
  if (code) return new ActoviqError(code, message);
  if (UNREADABLE.test(name)) return invalidResponse('has an unexpected shape');
  if (statusCode >= 400) {
    const said = parseJson(responseBody ?? '') ?? (responseBody || message);
    const error = serviceError(said, { status: statusCode, headers: new Headers(responseHeaders) });
    // Services echo a key that they refuse, and here it is not known which to mask.
    if (error.code === 'auth_failed') error.message = `HTTP ${statusCode}. Check the API key.`;
    return error;
  }
  // An error inside a stream is passed on as the service wrote it.
  return thrown instanceof Error ? thrown : serviceError(thrown ?? 'The stream failed.');
}

export const translateError = (thrown: unknown, label: string, secrets: readonly string[] = []): ActoviqError =>
  safeError(classify(thrown), label, secrets);
