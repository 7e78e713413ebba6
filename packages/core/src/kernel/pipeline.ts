import type { Guardrail } from '../contracts/agent.ts';
import type { Middleware, Stage } from '../contracts/middleware.ts';
import type { PromptSection } from '../contracts/model.ts';
import type { Toolbox } from '../contracts/program.ts';
import type { ToolSource } from '../contracts/tool.ts';
import { ActoviqError } from '../errors.ts';

const STAGES = [
  'prepareInput',
  'beforeRun',
  'wrapModelCall',
  'wrapModelAttempt',
  'afterModelResponse',
  'beforeToolCall',
  'wrapToolCall',
  'afterToolCall',
  'beforeHandoff',
  'afterTurn',
  'finalizeOutput',
  'afterRun',
  'onError',
] as const satisfies readonly Stage[];

type Section = Omit<PromptSection, 'text'> & { readonly text: NonNullable<Middleware['sections']>[string] };

function priorityAt({ priority }: Middleware, stage: Stage): number | undefined {
  return typeof priority === 'object' ? priority[stage] : priority;
}

function order(middleware: readonly Middleware[], stage: Stage): Middleware[] {
  const hooked = middleware.filter((one) => one[stage]);
  const holders = new Map<number | undefined, string>();
  for (const one of hooked) {
    const priority = priorityAt(one, stage);
    if (priority !== undefined && holders.has(priority)) {
      throw new ActoviqError(
        'invalid_definition',
        `Middleware "${holders.get(priority)}" and "${one.name}" both have priority ${priority} at ${stage}. Change one.`,
      );
    }
    holders.set(priority, one.name);
  }
  return hooked.sort((a, b) => (priorityAt(a, stage) ?? 0) - (priorityAt(b, stage) ?? 0));
}

/** A list of middleware, sorted once for each stage. */
export class Pipeline {
  readonly middleware: readonly Middleware[];
  readonly stages: { readonly [S in Stage]: readonly Middleware[] };
  readonly tools: readonly ToolSource[];
  /** A later section replaces an earlier one of the same name. */
  readonly sections: readonly Section[];
  readonly outputGuardrails: readonly Guardrail<unknown>[];
  /** What has been derived from this pipeline, by the list that it was derived with. */
  readonly extensions = new WeakMap<object, Pipeline>();
  readonly children = new WeakMap<object, object>();
  readonly toolboxes = new WeakMap<object, Toolbox>();

  constructor(middleware: readonly Middleware[]) {
    this.middleware = [...new Set(middleware)];
    const names = new Set<string>();
    for (const { name } of this.middleware) {
      if (names.has(name))
        throw new ActoviqError('invalid_definition', `Two middleware are named "${name}". Rename one.`);
      names.add(name);
    }
    this.stages = Object.fromEntries(STAGES.map((stage) => [stage, order(this.middleware, stage)])) as never;
    this.tools = this.middleware.flatMap(({ tools = [] }) => tools);
    this.outputGuardrails = this.middleware.flatMap(({ outputGuardrails = [] }) => outputGuardrails);
    const sections = this.middleware.flatMap(({ name: source, sections = {} }) =>
      Object.entries(sections).map(([name, text]) => [name, { name, source, text }] as const),
    );
    this.sections = [...new Map(sections).values()];
  }
}
