import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ActoviqError } from '@actoviq/core';
import { messageOf } from '@actoviq/core/util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import {
  createScanner,
  findNodeAtLocation,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { HttpServer, StdioServer } from '../client/options.ts';
import { type Environment, readEntry } from './config-entry.ts';

const MAX_BYTES = 10_000_000;
const MAX_DEPTH = 100;
const MAX_SERVERS = 1000;
const PLACES = [['mcpServers'], ['servers'], ['mcp', 'servers']];

/** Give it to `mcp` as it is. */
export interface McpConfig {
  readonly servers: Readonly<Record<string, StdioServer | HttpServer>>;
  /** The entries that were left out, each with its place and the reason. */
  readonly problems: readonly string[];
}

class Source {
  readonly #path: string;
  readonly #text: string;

  constructor(path: string, text: string) {
    this.#path = path;
    this.#text = text;
  }

  at(offset: number, message: string): string {
    const lines = this.#text.slice(0, offset).split(/\r\n?|\n/);
    return `${this.#path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: ${message}`;
  }

  refusal(offset: number, message: string): ActoviqError {
    return new ActoviqError('invalid_config', this.at(offset, message));
  }

  /** JSON, with comments and trailing commas. Gives nothing for an empty file. */
  parse(): Node | undefined {
    const unreadable = this.#text.search(/[\0\uFFFD]/);
    if (unreadable >= 0) throw this.refusal(unreadable, 'This character cannot be read. Save the file as UTF-8.');
    this.#demandShallow();
    const errors: ParseError[] = [];
    const root = parseTree(this.#text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (!first) return root;
    const code = printParseErrorCode(first.error);
    const hint = code === 'InvalidEscapeCharacter' ? ' Write each backslash of a path twice.' : '';
    throw this.refusal(first.offset, `This is not JSON (${code}).${hint}`);
  }

  /** An object's members. Which of two with one name was meant cannot be known. */
  membersOf(node: Node): Map<string, Node> {
    const members = new Map<string, Node>();
    for (const { children: [key, value] = [] } of node.children ?? []) {
      if (!key || !value) continue;
      const name = key.value as string;
      if (members.has(name)) throw this.refusal(key.offset, `"${name}" is given twice. Remove one.`);
      members.set(name, value);
    }
    return members;
  }

  /** A number stays as it was typed, since `1.10` in `args` is no number. A `null` member counts as absent. */
  valueOf(node: Node): unknown {
    if (node.type === 'number') return this.#text.slice(node.offset, node.offset + node.length);
    if (node.type === 'array') return node.children?.map((child) => this.valueOf(child));
    if (node.type !== 'object') return node.value;
    const present = [...this.membersOf(node)].filter(([, { type }]) => type !== 'null');
    return Object.fromEntries(present.map(([name, value]) => [name, this.valueOf(value)]));
  }

  /** The parser recurses. */
  #demandShallow(): void {
    const scanner = createScanner(this.#text, true);
    for (let depth = 0; scanner.getPosition() < this.#text.length;) {
      scanner.scan();
      const first = this.#text[scanner.getTokenOffset()];
      if (first === '{' || first === '[') depth++;
      if (first === '}' || first === ']') depth--;
      if (depth > MAX_DEPTH) throw this.refusal(scanner.getTokenOffset(), `This is nested over ${MAX_DEPTH} deep.`);
    }
  }
}

/**
 * Reads the usual `mcpServers` file. A bad entry is left out and listed, and the rest load. The file names commands to
 * run, so read only one that you trust.
 */
export async function readMcpConfig(
  file: string | URL,
  { env = process.env }: { readonly env?: Environment } = {},
): Promise<McpConfig> {
  const path = typeof file === 'string' ? file : fileURLToPath(file);
  const bytes = await readFile(path).catch((cause: unknown) => {
    throw new ActoviqError('invalid_config', `${path} cannot be read: ${messageOf(cause)}`, { cause });
  });
  if (bytes.length > MAX_BYTES) throw new ActoviqError('invalid_config', `${path} is over ${MAX_BYTES} bytes.`);
  const source = new Source(path, legacyHookDecode(bytes));
  const root = source.parse();
  if (!root || (root.type === 'object' && source.membersOf(root).size === 0)) return { servers: {}, problems: [] };
  const [list, second] = PLACES.flatMap((place) => findNodeAtLocation(root, place) ?? []);
  if (second) throw source.refusal(second.offset, 'This is a second list of servers. Join the two.');
  if (list?.type !== 'object')
    throw source.refusal(list?.offset ?? 0, 'Expected "mcpServers": an object of servers, by name.');

  const entries = source.membersOf(list);
  if (entries.size > MAX_SERVERS) throw source.refusal(list.offset, `There are over ${MAX_SERVERS} servers.`);
  const servers = new Map<string, StdioServer | HttpServer>();
  const problems: string[] = [];
  for (const [name, node] of entries) {
    const entry = source.valueOf(node);
    try {
      const config = readEntry(entry, dirname(path), env);
      if (config) servers.set(name, config);
    } catch (error) {
      problems.push(source.at(node.offset, `The server "${name}" ${messageOf(error)}.`));
    }
  }
  return { servers: Object.fromEntries(servers), problems };
}
