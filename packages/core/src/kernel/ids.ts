import type { RunInfo } from '../contracts/run.ts';

export const DEFAULT_TENANT = 'default';

const RESERVED = /[%:@]/;

const escape = (text: string): string => (RESERVED.test(text) ? text.replace(/[%:@]/g, encodeURIComponent) : text);

/** Names a step among all of a tenant's runs. It is the id of a child run, an interruption or a span. */
export const stepId = (runId: string, key: string): string => `${runId}:${escape(key)}`;

export function parseStepId(id: string): { runId: string; key: string } {
  const colon = id.lastIndexOf(':');
  return {
    runId: id.slice(0, Math.max(colon, 0)),
    key: id.slice(colon + 1).replace(/%(25|3A|40)/g, decodeURIComponent),
  };
}

/** Tenants choose their own run ids, and may share the system that deduplicates on this. */
export function operationIdOf({ runId, tenantId }: RunInfo, key: string): string {
  return stepId(runId, key) + (tenantId === DEFAULT_TENANT ? '' : `@${escape(tenantId)}`);
}

/** 32 hex digits, which is also the form of a W3C trace id. */
export const randomId = (): string => crypto.randomUUID().replaceAll('-', '');
