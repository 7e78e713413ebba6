import { ActoviqError } from '@actoviq/core';
import type { Connection } from './connection.ts';

const MAX_PAGES = 1000;

/** Reads every page of a list. */
export async function readAll(
  connection: Connection,
  method: string,
  field: string,
  signal: AbortSignal,
): Promise<unknown[]> {
  const pages: unknown[][] = [];
  const cursors = new Set<unknown>();
  let cursor: unknown;
  do {
    if (cursors.has(cursor) || cursors.size >= MAX_PAGES) {
      throw new ActoviqError('mcp_failed', `The MCP server "${connection.name}" gives pages of ${field} without end.`);
    }
    cursors.add(cursor);
    const page = Object(await connection.request(method, { cursor }, { signal })) as Record<string, unknown>;
    const entries = page[field];
    if (!Array.isArray(entries)) {
      throw new ActoviqError('mcp_failed', `The MCP server "${connection.name}" gave no list of ${field}.`);
    }
    pages.push(entries);
    cursor = page.nextCursor;
  } while (cursor);
  return pages.flat();
}
