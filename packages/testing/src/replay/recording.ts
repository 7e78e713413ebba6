import { ActoviqError, type Entry, type Item, type ModelRequest } from '@actoviq/core';
import { canonical } from '../harness/diff.ts';

/** A request, without what it shares with the one before it. */
interface PackedRequest {
  readonly step: string;
  /** How many of the earlier request's items come before `items`. */
  readonly shares: number;
  readonly items: readonly Item[];
  /** Absent when it is all as before. */
  readonly rest?: Omit<ModelRequest, 'items'>;
}

/** A run and its descendants, as JSON. Users keep these in their tests: add to the format, and change nothing. */
export interface Recording {
  readonly format: 1;
  /** The root's comes first. */
  readonly journals: readonly (readonly Entry[])[];
  /** The session's items from before the run. */
  readonly history: readonly Item[];
  /** What each model call was sent. No journal holds that, so it is there only if `record` was given the agent. */
  readonly requests?: readonly PackedRequest[];
}

/** By step. */
export type Requests = ReadonlyMap<string, ModelRequest>;

export function packRequests(requests: Requests): PackedRequest[] {
  let before: ModelRequest = { items: [] };
  return [...requests].map(([step, request]) => {
    const { items, ...rest } = request;
    const { items: earlier, ...earlierRest } = before;
    const differsAt = items.findIndex((item, at) => item !== earlier[at] && canonical(item) !== canonical(earlier[at]));
    const shares = differsAt < 0 ? items.length : differsAt;
    before = request;
    return {
      step,
      shares,
      items: items.slice(shares),
      rest: canonical(rest) === canonical(earlierRest) ? undefined : rest,
    };
  });
}

export function unpackRequests(packed: readonly PackedRequest[]): Requests {
  let request: ModelRequest = { items: [] };
  return new Map(
    packed.map(({ step, shares, items, rest }) => {
      request = { ...(rest ?? request), items: [...request.items.slice(0, shares), ...items] };
      return [step, request];
    }),
  );
}

export function demandRecording(given: unknown): Recording {
  const { format, journals, history } = Object(given) as Partial<Omit<Recording, 'format'>> & { format?: number };
  if (format !== undefined && format > 1) {
    throw new ActoviqError('store_too_new', 'A newer Actoviq made this recording. Upgrade to replay it.');
  }
  const isJournal = (entries: readonly Entry[]): boolean =>
    entries[0]?.type === 'run.created' && entries.every((entry, at) => entry.sequence === at + 1);
  const areLists = [journals, history, ...(Array.isArray(journals) ? (journals as unknown[]) : [])].every(
    Array.isArray,
  );
  if (format === 1 && areLists && journals?.length && journals.every(isJournal)) return given as Recording;
  throw new ActoviqError(
    'invalid_input',
    'That is not a whole recording. Pass what record() returned, as parsed JSON.',
  );
}
