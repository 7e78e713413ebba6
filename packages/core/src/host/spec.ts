import type { RunSpec } from '../contracts/event.ts';
import type { JsonObject } from '../contracts/json.ts';
import type { Policy, Subject } from '../contracts/run.ts';
import { ActoviqError } from '../errors.ts';
import type { Compiled } from '../kernel/catalog.ts';
import { DEFAULT_TENANT } from '../kernel/ids.ts';
import { demandKnown, tighten, withLimits } from '../kernel/scope.ts';
import { toJson } from '../util/json.ts';
import type { RunOptions, TenantOptions } from './types.ts';

const MAX_ID_CHARS = 512;
const NO_POLICY: Policy = {};
const OPTION_NAMES = [
  'runId',
  'sessionId',
  'tenantId',
  'onPending',
  'subject',
  'limits',
  'policy',
  'workspace',
  'metadata',
  'context',
  'signal',
];

/** Stores keep ids as keys, where control characters and broken Unicode would not survive. */
export function demandId(name: string, id: unknown): string {
  if (typeof id === 'string' && id !== '' && id.length <= MAX_ID_CHARS && !/[\p{Cc}\p{Cs}]/u.test(id)) return id;
  throw new ActoviqError('invalid_input', `${name} must be a string of 1 to ${MAX_ID_CHARS} printable characters.`);
}

export function tenantOf({ tenantId }: TenantOptions = {}): string {
  return tenantId === undefined ? DEFAULT_TENANT : demandId('tenantId', tenantId);
}

/** Checks what a caller asks for, and copies it into the form that is stored. */
export function rootSpec(
  compiled: Compiled,
  input: unknown,
  runId: string,
  traceId: string,
  options: RunOptions,
): RunSpec {
  const { sessionId, onPending, workspace } = options;
  demandKnown('run option', options, OPTION_NAMES);
  if (options.runId !== undefined) demandId('runId', runId);
  if (sessionId !== undefined) demandId('sessionId', sessionId);
  if (onPending !== undefined && !/^(reject|supersede|queue)$/.test(onPending)) {
    throw new ActoviqError('invalid_input', "onPending must be 'reject', 'supersede' or 'queue'.");
  }
  return {
    info: {
      runId,
      tenantId: tenantOf(options),
      rootRunId: runId,
      sessionId,
      traceId,
      subject: toJson(options.subject, 'The subject') as Subject | undefined,
      workspace,
      metadata: toJson(options.metadata, 'The metadata') as JsonObject | undefined,
      policy: tighten(NO_POLICY, options.policy),
      limits: withLimits(compiled.limits, options.limits),
    },
    manifest: compiled.manifest,
    input: compiled.encodeInput(input),
    append: compiled.appendsInput,
    hasContext: options.context !== undefined,
    onPending,
  };
}
