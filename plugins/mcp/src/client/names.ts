import { digest } from '@actoviq/core/util';

const MAX_CHARS = 64;
const SERVER_CHARS = 20;
const DIGEST_CHARS = 10;

/** With no `__` in it or `_` at its end, a server's name ends at the first `__`, so no two pairs join alike. */
const PLAIN_SERVER = /^[a-z](?:_?[a-z\d-])*$/i;

const clean = (text: string): string => text.replace(/[^\w-]+/g, '_');

/**
 * A name that every model accepts. It depends on these two names alone, never on what else is listed, since stored
 * runs, approvals and policies hold it. So this function must never change.
 */
export function toolName(server: string, tool: string): string {
  const plain = `${server}__${tool}`;
  if (plain.length <= MAX_CHARS && PLAIN_SERVER.test(server) && clean(tool) === tool) return plain;
  const prefix = clean(/^[a-z]/i.test(server) ? server : `mcp_${server}`).slice(0, SERVER_CHARS);
  const readable = `${prefix}__${clean(tool)}`.slice(0, MAX_CHARS - DIGEST_CHARS - 1);
  return `${readable}_${digest([server, tool]).slice(-DIGEST_CHARS)}`;
}
