import {
  ActoviqError,
  type HookContext,
  type Middleware,
  type RunContext,
  type ToolCall,
  type ToolVerdict,
} from '@actoviq/core';
import { listGrants, remember } from './grants.ts';
import { selects } from './match.ts';
import { createSchemas, LAYERS, type Mode, parse, type PermissionsOptions, type Risk, type Rule } from './options.ts';
import { type Demand, verdictOn } from './quorum.ts';

const isWrite = ({ tool: { effect } }: ToolCall): boolean => effect !== 'read' && effect !== 'composite';

/** Allows, denies or asks about each tool call. It binds every child of the runs that it applies to. */
export function permissions<TContext = unknown>(given: PermissionsOptions<TContext> = {}): Middleware<TContext> {
  const schemas = createSchemas();
  parse(schemas.options, given, 'permissions options', 'invalid_definition');
  const options = given as PermissionsOptions;
  const { mode = 'default', edits = { effect: 'idempotent-write' }, classify, approval } = options;
  const splitters = new Map(Object.entries(options.parts ?? {}));
  const layers = LAYERS.map((layer) => ({ layer, rules: options.layers?.[layer] }));
  const fixedRules = [options.rules, ...layers.map(({ rules }) => rules)].flatMap((rules) =>
    typeof rules === 'object' ? rules : [],
  );
  const loaders = layers.flatMap(({ layer, rules }) => (typeof rules === 'function' ? { layer, load: rules } : []));
  const validLists = new WeakSet<readonly Rule[]>();

  function checkMode(chosen: Mode): Mode {
    if (chosen !== 'bypass' || options.allowBypass) return chosen;
    throw new ActoviqError('invalid_definition', 'permissions.mode: "bypass" needs allowBypass: true.');
  }
  if (typeof mode === 'string') checkMode(mode);

  const modeOf = (context: RunContext): Mode =>
    typeof mode === 'string'
      ? mode
      : checkMode(parse(schemas.mode, mode(context), 'permissions.mode', 'invalid_definition'));

  async function loadRules(context: RunContext): Promise<readonly Rule[]> {
    const lists = loaders.map(async ({ layer, load }) => {
      const rules = await load(context);
      if (!validLists.has(rules)) parse(schemas.rules, rules, `permissions.layers.${layer}`, 'invalid_definition');
      validLists.add(rules);
      return rules;
    });
    return fixedRules.concat(...(await Promise.all(lists)));
  }

  /** Nothing, if the input cannot be split and so cannot be judged. */
  function partsOf(call: ToolCall): readonly ToolCall[] | undefined {
    const split = splitters.get(call.tool.name);
    if (!split) return [call];
    const inputs = split(call.input as never);
    return inputs?.length ? inputs.map((input) => ({ ...call, input })) : undefined;
  }

  function demandOf(risk: Risk & { readonly decision: 'ask' }, fallback: string): Demand {
    return {
      reason: risk.reason ?? fallback,
      approvals: risk.approvals ?? approval?.approvals,
      approvers: risk.approvers ?? approval?.approvers,
      notRequester: risk.notRequester ?? approval?.notRequester,
      expiresAfterMs: risk.expiresAfterMs ?? approval?.expiresAfterMs,
    };
  }

  /** Gives the parts that neither the mode nor a rule allows. */
  function unallowed(parts: readonly ToolCall[], rules: readonly Rule[], chosen: Mode, ctx: RunContext): ToolCall[] {
    return parts.filter(
      (part) =>
        !(chosen === 'accept-edits' && selects(edits, part, ctx, true)) &&
        !rules.some((rule) => rule.decision === 'allow' && selects(rule, part, ctx, true)),
    );
  }

  async function areGranted(parts: readonly ToolCall[], ctx: RunContext): Promise<boolean> {
    const grants = await listGrants(ctx);
    return parts.every((part) => grants.some((grant) => selects(grant, part, ctx, true)));
  }

  async function beforeToolCall(call: ToolCall, ctx: HookContext): Promise<ToolVerdict | undefined> {
    const chosen = modeOf(ctx);
    if (chosen === 'read-only' && isWrite(call)) return { deny: 'The run is read-only.' };
    const now = ctx.clock.now();
    const rules = (loaders.length > 0 ? await loadRules(ctx) : fixedRules).filter(
      ({ until = Infinity }) => until > now,
    );
    const parts = partsOf(call);
    const views = parts?.[0] === call ? parts : [call, ...(parts ?? [])];

    const demands: Demand[] = [];
    for (const rule of rules) {
      if (rule.decision === 'allow' || !views.some((view) => selects(rule, view, ctx, false))) continue;
      if (rule.decision === 'deny') return { deny: rule.reason ?? 'A rule forbids it.' };
      demands.push(demandOf(rule, 'A rule requires approval.'));
    }
    if (classify) {
      const risk = parse(schemas.risk, await classify(call, ctx), 'result of classify', 'hook_failed');
      if (risk?.decision === 'deny') return { deny: risk.reason ?? 'It was classified as too risky.' };
      if (risk) demands.push(demandOf(risk, 'It was classified as risky.'));
    }
    if (demands.length === 0 && !parts) {
      demands.push(demandOf({ decision: 'ask' }, 'Its input could not be split into parts to judge.'));
    } else if (demands.length === 0 && parts && chosen !== 'bypass' && isWrite(call)) {
      const open = unallowed(parts, rules, chosen, ctx);
      if (open.length > 0 && !(await areGranted(open, ctx))) {
        demands.push(demandOf({ decision: 'ask' }, 'The tool makes changes.'));
      }
    }

    const isApproved = call.approvals.length > 0;
    // The tool or the run's policy has asked, and `approval` holds for their requests too.
    if (demands.length === 0 && isApproved) demands.push(demandOf({ decision: 'ask' }, 'The call requires approval.'));

    const requester = ctx.subject?.user;
    const verdict = demands.length > 0 ? verdictOn(demands, call.approvals, requester, now) : undefined;
    if (!verdict && isApproved) {
      const waived = [demandOf({ decision: 'ask' }, '')];
      await remember(call, ctx, schemas, (wishes) => !verdictOn(waived, wishes, requester, now));
    }
    return verdict;
  }

  return {
    name: options.name ?? 'permissions',
    priority: options.priority ?? 990,
    bindsChildren: true,
    beforeToolCall,
  };
}
