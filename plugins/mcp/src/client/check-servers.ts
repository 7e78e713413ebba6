import { ActoviqError } from '@actoviq/core';
import type { ServerConfig, Servers } from './options.ts';

const KINDS = ['command', 'url', 'server', 'client'];
const DURATIONS = ['timeoutMs', 'startupTimeoutMs', 'catalogueTtlMs'] as const;

/** The longest delay that a timer takes. */
export const FOREVER_MS = 2 ** 31 - 1;

/** What is wrong with a configuration, in words that hold none of its values. */
export function faultOf(config: ServerConfig): string | undefined {
  if (KINDS.filter((kind) => kind in Object(config)).length !== 1) return `needs exactly one of ${KINDS.join(', ')}`;
  for (const field of DURATIONS) {
    const ms = config[field] ?? 1;
    if (!(ms > 0 && ms <= FOREVER_MS)) return `needs a ${field} from 1 to ${FOREVER_MS}`;
  }
  if (!('url' in config)) return undefined;
  const url = URL.parse(String(config.url));
  if (!url || !/^https?:$/.test(url.protocol)) return 'needs a url that begins with http:// or https://';
  if (url.username || url.password) return 'has credentials in its url. Give them as headers';
  return undefined;
}

export function checkServers(servers: Servers): Servers {
  if (typeof servers !== 'object' || !servers || Array.isArray(servers)) {
    throw new ActoviqError('invalid_definition', 'mcp() needs servers: an object of configurations, by name.');
  }
  for (const [name, config] of Object.entries(servers)) {
    const fault = faultOf(config);
    if (fault) throw new ActoviqError('invalid_definition', `The MCP server "${name}" ${fault}.`);
  }
  return servers;
}
