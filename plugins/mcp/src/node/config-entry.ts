// One entry of an `mcpServers` file, in the spellings of the programs that share these files.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { describeIssues } from '@actoviq/core/util';
import * as z from 'zod';
import { faultOf } from '../client/check-servers.ts';
import type { HttpServer, StdioServer } from '../client/options.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

const text = z.union([z.string(), z.boolean().transform(String)], 'expected text');
const flag = z.union([z.boolean(), z.stringbool()], 'expected true or false').optional();
const names = z.array(z.string()).optional();
const address = z.string().trim().optional();

/** Other programs' fields are passed over. None here can make the host trust a server. */
const Entry = z.object({
  type: z.string().trim().toLowerCase().optional(),
  command: z.string().trim().optional(),
  args: z.array(text).optional(),
  env: z.record(z.string(), text).optional(),
  cwd: z.string().optional(),
  url: address,
  serverUrl: address,
  httpUrl: address,
  headers: z.record(z.string(), text).optional(),
  disabled: flag,
  enabled: flag,
  allowedTools: names,
  includeTools: names,
  blockedTools: names,
  excludeTools: names,
  disabledTools: names,
});

function expander(environment: Environment): (value: string) => string {
  return (value) =>
    value.replace(/\$\{([^${}]*)\}/g, (_whole, inner: string) => {
      const [, name, fallback] = /^(?:env:)?([a-z_]\w*)(?::-(.*))?$/is.exec(inner) ?? [];
      if (name === undefined) throw new Error('has a placeholder that is not ${NAME} or ${NAME:-default}');
      const found = Object.hasOwn(environment, name) ? environment[name] : undefined;
      const chosen = found || (fallback ?? found);
      if (chosen === undefined) throw new Error(`needs the environment variable ${name}, which is not set`);
      return chosen;
    });
}

/** Gives nothing for a disabled server. What it throws completes the sentence "The server …". */
export function readEntry(
  given: unknown,
  folder: string,
  environment: Environment,
): StdioServer | HttpServer | undefined {
  const { data: entry, error } = Entry.safeParse(given);
  if (error) throw new Error(`is invalid: ${describeIssues(error.issues)}`);
  if (entry.disabled || entry.enabled === false) return undefined;
  const { type = 'stdio', command, args, env, cwd, headers } = entry;
  if (!/^(stdio|http|streamable[-_]?http)$/.test(type)) {
    throw new Error(`has the type "${type}". Use "stdio", or "http" with the server's streamable HTTP address`);
  }
  const url = entry.url || entry.httpUrl || entry.serverUrl;
  const expand = expander(environment);
  const expandAll = (values: Record<string, string> | undefined): Record<string, string> | undefined =>
    values && Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expand(value)]));
  const expandPath = (path: string): string => expand(path).replace(/^~(?=$|[/\\])/, homedir);
  const blocked = [entry.blockedTools, entry.excludeTools, entry.disabledTools].flatMap((list) => list ?? []);
  const filters = {
    allowedTools: entry.allowedTools ?? entry.includeTools,
    blockedTools: blocked.length > 0 ? blocked : undefined,
  };

  if (command && !url) {
    const place = cwd ? resolve(folder, expandPath(cwd)) : undefined;
    return { command: expandPath(command), args: args?.map(expand), env: expandAll(env), cwd: place, ...filters };
  }
  if (command || !url) throw new Error('needs either a command or a url');
  const config = { url: expand(url), headers: expandAll(headers), ...filters };
  const fault = faultOf(config);
  if (fault) throw new Error(fault);
  return config;
}
