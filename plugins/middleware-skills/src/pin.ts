import { type Middleware, type RunContext, runRecordPrefix, type Service } from '@actoviq/core';
import { cached, digest } from '@actoviq/core/util';
import { describeProblem, type Problem } from './problems.ts';

/** A value, or a function of the run that gives the same value throughout it. */
export type PerRun<T, TContext> = T | ((run: RunContext<TContext>) => T);

export const valueFor = <T extends string | readonly string[] | undefined, TContext>(
  option: PerRun<T, TContext>,
  run: RunContext<TContext>,
): T => (typeof option === 'function' ? option(run) : option);

interface Source<TPlace, TValue, TContext> {
  readonly name: string;
  /** Says where to read, as JSON. */
  readonly place: (run: RunContext<TContext>) => TPlace;
  readonly read: (place: TPlace) => Promise<{ value: TValue; problems: readonly Problem[] }>;
}

interface Pin<TValue, TContext> {
  readonly get: (run: RunContext<TContext>) => Promise<TValue>;
  /** Journals the digest, and reports a run that was carried, without its pin, to other files. */
  readonly wrapModelCall: Middleware<TContext>['wrapModelCall'];
}

const MAX_CACHED_VERSIONS = 16;

/**
 * Reads files once for a run and its descendants. What was read becomes an artifact, whose id is its digest, and a
 * record of the run holds that id. So every later turn sees the same, in any process.
 */
export function pin<TPlace, TValue, TContext>(source: Source<TPlace, TValue, TContext>): Pin<TValue, TContext> {
  const versions: Service<Map<string, TValue>> = { open: () => new Map() };
  const lookups: Service<Map<string, Promise<string>>> = { open: () => new Map() };

  async function findOrPin(run: RunContext<TContext>, key: string, place: TPlace): Promise<string> {
    const pinned = await run.records.get(key);
    if (typeof pinned === 'string') return pinned;
    const { value, problems } = await source.read(place);
    for (const problem of problems) run.diagnose(`${source.name}_file`, describeProblem(problem));
    const id = await run.artifacts.put(new TextEncoder().encode(JSON.stringify(value)));
    // Of two processes that get here at once, the first decides for both.
    await run.records.update([key], ([earlier]) => [earlier ?? id]);
    return (await run.records.get(key)) as string;
  }

  /** A turn asks for its section and its tools at once, and they share one reading. */
  async function digestFor(run: RunContext<TContext>): Promise<string> {
    const place = source.place(run);
    const key = `${runRecordPrefix(run.rootRunId)}${source.name}/${digest(place)}`;
    const pending = await run.service(lookups);
    return cached(pending, JSON.stringify([run.tenantId, key]), (lookup) =>
      findOrPin(run, key, place).finally(() => pending.delete(lookup)),
    );
  }

  return {
    async get(run) {
      const [id, cache] = await Promise.all([digestFor(run), run.service(versions)]);
      const known = cache.get(id);
      if (known) return known;
      const bytes = await run.artifacts.get(id);
      if (!bytes) throw new Error(`The files that "${source.name}" pinned for this run (${id}) are no longer stored.`);
      const value = JSON.parse(new TextDecoder().decode(bytes)) as TValue;
      if (cache.size === MAX_CACHED_VERSIONS) cache.clear();
      cache.set(id, value);
      return value;
    },

    async wrapModelCall(call, next, ctx) {
      if (call.purpose !== 'turn') return next(call);
      const before = ctx.state.get();
      const now = await digestFor(ctx);
      if (before === now) return next(call);
      if (before) ctx.diagnose(`${source.name}_changed`, 'The files have changed since this run was saved or forked.');
      ctx.state.set(now);
      return next(call);
    },
  };
}
