// What two runs of the same code must agree on, whenever they ran and however often they were interrupted.
import type { Entry } from '@actoviq/core';

export interface Fact {
  readonly runId: string;
  /** Empty for the run itself. */
  readonly key: string;
  readonly side: 'start' | 'end';
  /** Such as `tool "refund"`. */
  readonly what: string;
  readonly value: unknown;
}

/** The names of the operations that stand in for `ctx.wait`, and for `ctx.now` and `ctx.random`. */
export const WAIT = '~wait';
export const VALUE = '~value';

export const stepOf = (runId: string, key: string): string => `${runId} ${key}`;
export const idOf = ({ runId, key, side }: Fact): string => `${side} ${stepOf(runId, key)}`;

export const isApproval = (key: string): boolean => /(^|\/)~approval[^/]*$/.test(key);

/** All of a wait that is compared. Its length is not, as the journal holds only the time at which it ends. */
export interface WaitInput {
  readonly kind: string;
  readonly name?: string;
  readonly input?: unknown;
}

type Content = Pick<Fact, 'side' | 'what' | 'value'>;

const start = (what: string, value: unknown): Content => ({ side: 'start', what, value });
const end = (what: string, value: unknown): Content => ({ side: 'end', what, value });

function contentOf({ type, key, data }: Entry): Content | undefined {
  switch (type) {
    case 'run.created':
      return start(`a run of "${data.manifest.id}"`, { input: data.input });
    case 'model.started':
      return start(`a call of ${data.provider}/${data.model}`, {});
    case 'tool.started':
      return start(`tool "${data.name}"`, { effect: data.effect, input: data.input });
    case 'operation.started':
      if (data.name === WAIT) {
        const { kind, name = key, input } = Object(data.input) as WaitInput;
        return start('a wait', { kind, name, input });
      }
      if (data.name === VALUE) return start('a time or a random number', {});
      return start(`operation "${data.name}"`, { effect: data.effect, input: data.input });
    case 'wait.opened':
      return start(`an approval of "${data.interruption?.name}"`, { input: data.interruption?.input });
    case 'model.completed':
      return end('the model call', { items: data.items });
    case 'tool.completed':
      return end(`tool "${data.result.name}"`, { ...data.result, fingerprint: undefined });
    case 'operation.completed':
    case 'run.completed':
      return end(key ? 'the step' : 'the run', { output: data.value });
    case 'model.failed':
    case 'operation.failed':
    case 'run.failed':
      return end(key ? 'the step' : 'the run', { error: { code: data.error.code, message: data.error.message } });
    case 'items.added':
      return end('an addition to the conversation', { items: data.items });
    case 'custom':
      return end(`the event "${data.name}"`, data);
    default:
      return undefined;
  }
}

export function factOf(runId: string, entry: Entry): Fact | undefined {
  const content = contentOf(entry);
  return content && { runId, key: entry.key, ...content };
}
