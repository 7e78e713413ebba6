import { type Agent, type AgentDefinition, defineAgent } from '@actoviq/core';
import { asTool } from './as-tool.ts';
import { asText, demand, demandCount, demandTeam } from './checks.ts';
import { demandPolicy, type FailurePolicy, type RunChildOptions, type Settled } from './failure-policy.ts';
import { fields, plainText } from './fields.ts';
import { defineWorkflow, type Workflow, type WorkflowOptions } from './workflow/define.ts';

export interface PanelOptions<TContext, TAnswer, TVerdict> extends WorkflowOptions<TContext> {
  readonly members: readonly Agent<TContext, TAnswer>[];
  /** Reads the task and the answers, and gives the verdict. */
  readonly chair?: Agent<TContext, TVerdict>;
  /** Defaults to `collect`, under which the panel fails only if every member does. */
  readonly onFailure?: FailurePolicy;
  readonly concurrency?: number;
}

export interface PanelResult<TAnswer, TVerdict> {
  /** By member id. */
  readonly answers: Record<string, Settled<TAnswer>>;
  readonly verdict: TVerdict;
}

/** Puts one task to several agents at once. */
export function panel<TContext, TAnswer, TVerdict = undefined>(
  options: PanelOptions<TContext, TAnswer, TVerdict>,
): Workflow<TContext, string, PanelResult<TAnswer, TVerdict>> {
  const { members, chair, onFailure = 'collect', concurrency, ...workflow } = options;
  const name = `Panel "${workflow.id}"`;
  demandTeam(name, members);
  demandPolicy(`${name}: onFailure`, onFailure);
  demandCount(`${name}: concurrency`, concurrency);
  return defineWorkflow({
    ...workflow,
    input: plainText(),
    async run(task: string, flow) {
      const given = await flow.map('members', members, (member, branch) => branch.run('answer', member, task), {
        onFailure,
        concurrency,
      });
      const settled = (
        onFailure === 'collect' ? given : given.map((output) => ({ status: 'completed', output }))
      ) as Settled<TAnswer>[];
      const errors = settled.flatMap((answer) => (answer.status === 'failed' ? answer.error : []));
      demand(errors.length < members.length, `${name} got no answer: ${errors[0]?.message}`, errors[0]?.code);
      const answers = Object.fromEntries(members.map(({ id }, at) => [id, settled[at] as Settled<TAnswer>]));
      const verdict = chair && (await flow.run('chair', chair, asText({ task, answers })));
      return { answers, verdict: verdict as TVerdict };
    },
  });
}

export interface Review {
  readonly approved: boolean;
  readonly feedback: string;
}

export interface ReviewedOptions<TContext, TOutput> extends WorkflowOptions<TContext> {
  readonly executor: Agent<TContext, TOutput>;
  /** Its output schema must give `approved` and `feedback`. */
  readonly reviewer: Agent<TContext, Review>;
  /** Defaults to 3. */
  readonly maxRounds?: number;
}

/** Revises work until the reviewer approves. If the rounds run out first, `approved` is false. */
export function executorWithReviewer<TContext, TOutput>(
  options: ReviewedOptions<TContext, TOutput>,
): Workflow<TContext, string, Review & { readonly output: TOutput; readonly rounds: number }> {
  const { executor, reviewer, maxRounds = 3, ...workflow } = options;
  demand(reviewer?.output, `The reviewer of "${workflow.id}" needs an output schema with approved and feedback.`);
  demandCount(`The maxRounds of "${workflow.id}"`, maxRounds);
  return defineWorkflow({
    ...workflow,
    input: plainText(),
    async run(task: string, flow) {
      for (let rounds = 1, brief = task; ; rounds++) {
        const output = await flow.run(`work-${rounds}`, executor, brief);
        const { approved, feedback } = await flow.run(`review-${rounds}`, reviewer, asText({ task, work: output }));
        demand(typeof approved === 'boolean', `"${reviewer.id}" must give approved as a boolean.`, 'invalid_output');
        if (approved || rounds === maxRounds) return { output, approved, feedback, rounds };
        brief = asText({ task, yourLastAttempt: output, feedback });
      }
    },
  });
}

export interface RouterOptions<TContext, TOutput> extends WorkflowOptions<TContext> {
  /** Chooses a route by its id and description. */
  readonly model: Agent['model'];
  readonly instructions?: string;
  readonly routes: readonly Agent<TContext, TOutput>[];
}

/** Gives a task to the one agent that suits it. */
export function router<TContext, TOutput>(
  options: RouterOptions<TContext, TOutput>,
): Workflow<TContext, string, { readonly route: string; readonly output: TOutput }> {
  const { model, instructions = 'Choose the route that best suits the request.', routes, ...workflow } = options;
  demandTeam(`Router "${workflow.id}"`, routes);
  const chooser = defineAgent({
    id: `${workflow.id}-chooser`,
    model,
    instructions: [instructions, ...routes.map(({ id, description = '' }) => `- ${id}: ${description}`)].join('\n'),
    output: fields<{ route: string }>({ route: { type: 'string', enum: routes.map(({ id }) => id) } }),
  });
  return defineWorkflow({
    ...workflow,
    input: plainText(),
    async run(task: string, flow) {
      const { route } = await flow.run('choose', chooser, task);
      const agent = routes.find(({ id }) => id === route);
      demand(agent, `Router "${workflow.id}" no longer has the route "${route}". Restore it.`, 'agent_changed');
      return { route, output: await flow.run('answer', agent, task) };
    },
  });
}

export interface SupervisorOptions<TContext, TOutput> extends AgentDefinition<TContext, TOutput> {
  readonly workers: readonly Agent<TContext, unknown>[];
  /** For each task that a worker is given: a tighter policy, limits, or safe retries. */
  readonly delegation?: RunChildOptions;
}

/** An agent that has its workers as tools. A worker's failure is a result that it can act on. */
export function supervisor<TContext = unknown, TOutput = string>(
  options: SupervisorOptions<TContext, TOutput>,
): Agent<TContext, TOutput> {
  const { workers, delegation, tools = [], ...agent } = options;
  demandTeam(`Supervisor "${agent.id}"`, workers);
  return defineAgent({ ...agent, tools: [...tools, ...workers.map((worker) => asTool(worker, delegation))] });
}
