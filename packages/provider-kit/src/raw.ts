import { maskSecrets } from '@actoviq/core';
import { withoutSecrets } from './failure.ts';

/** A response as the service sent it, short of what the redactor has masked. */
export interface RawResponse {
  readonly url: string;
  readonly status: number;
  /** Without cookies. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
  /** False if the body broke off, was not read to its end, or was longer than `maxChars`. */
  readonly isWhole: boolean;
}

export interface KeepRawOptions {
  /** Sees the URL, each header and the body, after credentials have been masked. */
  readonly redact?: (text: string) => string;
  /** How much of a body to keep. Defaults to 4 Mi. */
  readonly maxChars?: number;
  readonly fetch?: typeof fetch;
}

/** So that a secret which lies across the limit is still masked whole. */
const MARGIN_CHARS = 4096;

function credentialsOf(headers: Headers): string[] {
  return [...headers].flatMap(([name, value]) =>
    /auth|key|token|secret|cookie/.test(name) ? value.replace(/^(Bearer|Basic) /, '') : [],
  );
}

/** A `fetch` for any provider, which hands `keep` each response once its body has ended. `keep` must not throw. */
export function keepRaw(keep: (response: RawResponse) => void, options: KeepRawOptions = {}): typeof fetch {
  const { redact = (text) => text, maxChars = 2 ** 22 } = options;
  return async (input, init) => {
    const response = await (options.fetch ?? fetch)(input, init);
    const request = input instanceof Request ? input : { url: input.toString(), headers: undefined };
    const secrets = credentialsOf(new Headers(init?.headers ?? request.headers));
    const clean = (text: string): string => redact(maskSecrets(withoutSecrets(text, secrets)));
    const reader = response.body?.getReader() as ReadableStreamDefaultReader<Uint8Array> | undefined;
    const utf8 = new TextDecoder();
    let text = '';
    let isKept = false;

    function end(isClosed: boolean): void {
      if (isKept) return;
      isKept = true;
      const headers = [...response.headers].filter(([name]) => name !== 'set-cookie');
      keep({
        url: clean(request.url),
        status: response.status,
        headers: Object.fromEntries(headers.map(([name, value]) => [name, clean(value)])),
        body: clean(text).slice(0, maxChars),
        isWhole: isClosed && text.length <= maxChars,
      });
    }

    if (!reader) {
      end(true);
      return response;
    }
    const body = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { value } = await reader.read().catch((error: unknown) => {
          end(false);
          throw error;
        });
        if (!value) {
          end(true);
          return controller.close();
        }
        if (text.length <= maxChars + MARGIN_CHARS) text += utf8.decode(value, { stream: true });
        controller.enqueue(value);
      },
      cancel(reason) {
        end(false);
        return reader.cancel(reason);
      },
    });
    return new Response(body, response);
  };
}
