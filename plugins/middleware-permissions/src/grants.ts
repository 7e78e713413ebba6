// "Always allow": asked for in a decision, and kept in the record store.
import {
  type Decision,
  type Json,
  type JsonObject,
  type RunContext,
  runRecordPrefix,
  type ToolCall,
} from '@actoviq/core';
import { digest } from '@actoviq/core/util';
import { createSchemas, type Layer, LAYERS, parse, type Schemas, type Selector } from './options.ts';

export interface AlwaysAllowOptions {
  /** Who decided. */
  readonly by?: string;
  /** For whom it is remembered. Defaults to `session`. */
  readonly layer?: Layer;
  /** Narrows it to these arguments. Without it, the grant covers every call of the tool. */
  readonly input?: Selector['input'];
  readonly expiresAfterMs?: number;
}

/** A stored format: add to it, and change nothing. */
export interface Grant {
  /** That of the decision which made it. */
  readonly id: string;
  readonly layer: Layer;
  readonly tool: string;
  readonly input?: Selector['input'];
  readonly by?: string;
  readonly until?: number;
}

/** The context of a tool or a hook, or as much of one as a host has outside a run. */
export type Grantee = Pick<RunContext, 'records'> & Partial<RunContext>;

/** Approves a call, and asks that ones like it be allowed from now on. */
export function alwaysAllow({ id }: { readonly id: string }, { by, ...wish }: AlwaysAllowOptions = {}): Decision {
  const remember = parse(createSchemas().wish, wish, 'alwaysAllow', 'invalid_decision') as JsonObject;
  return { id, by, decision: 'approve', metadata: { remember } };
}

/** Projects and users are named within their organisation. A run with no session is a session of its own. */
function keyOf(layer: Layer, { subject = {}, rootSessionId, sessionId, rootRunId }: Grantee): string | undefined {
  const id = layer === 'session' ? (rootSessionId ?? sessionId) : subject[layer];
  if (id === undefined)
    return layer === 'session' && rootRunId ? `${runRecordPrefix(rootRunId)}permissions` : undefined;
  const path = layer === 'project' || layer === 'user' ? [subject.organisation ?? '', id] : [id];
  return `permissions/${layer}/${path.map(encodeURIComponent).join('/')}`;
}

const keysOf = (grantee: Grantee): string[] => LAYERS.flatMap((layer) => keyOf(layer, grantee) ?? []);

const grantsIn = (value: Json | undefined): readonly Grant[] => (value ?? []) as unknown as Grant[];

const stored = (grants: readonly Grant[]): Json | undefined =>
  grants.length > 0 ? (grants as unknown as Json) : undefined;

/** The grants that hold for this subject and session. */
export async function listGrants(grantee: Grantee): Promise<readonly Grant[]> {
  const now = grantee.clock?.now() ?? Date.now();
  const values = await Promise.all(keysOf(grantee).map((key) => grantee.records.get(key)));
  return values.flatMap(grantsIn).filter(({ until = Infinity }) => until > now);
}

export function forgetGrant(grantee: Grantee, id: string): Promise<void> {
  return grantee.records.update(keysOf(grantee), (values) =>
    values.map((value) => stored(grantsIn(value).filter((grant) => grant.id !== id))),
  );
}

/**
 * Stores the latest wish among a call's approvals. Doing so again changes nothing. A grant stands in for future
 * approvals, so those who wished for the very same must be enough to give one.
 */
export async function remember(
  { tool, approvals }: ToolCall,
  context: RunContext,
  schemas: Schemas,
  areEnough: (wishes: readonly Decision[]) => boolean,
): Promise<void> {
  const decision = approvals.findLast(({ metadata }) => metadata?.remember !== undefined);
  if (decision?.metadata?.remember === undefined) return;
  const now = context.clock.now();
  const { id, by, at = now, metadata } = decision;
  const { layer, input, expiresAfterMs } = parse(schemas.wish, metadata.remember, 'remember', 'invalid_decision');
  const key = keyOf(layer, context);
  const drop = (why: string): void =>
    context.diagnose('grant_dropped', `${why}, so "${tool.name}" was allowed only once.`);
  if (!key) return drop(`The run has no subject.${layer}`);
  const wish = digest(metadata.remember);
  if (!areEnough(approvals.filter((other) => digest(other.metadata?.remember ?? null) === wish))) {
    return drop('Too few of those who must approve chose to always allow it');
  }
  const grant: Grant = { id, layer, tool: tool.name, input, by, until: expiresAfterMs && at + expiresAfterMs };
  const stays = (other: Grant): boolean =>
    (other.until ?? Infinity) > now &&
    (other.tool !== grant.tool || JSON.stringify(other.input) !== JSON.stringify(input));
  await context.records.update([key], ([value]) => [stored([...grantsIn(value).filter(stays), grant])]);
}
