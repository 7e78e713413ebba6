import type { Awaitable, JsonObject } from '../contracts/json.ts';
import type { Model, ModelSettings, PromptSection, ToolSpec } from '../contracts/model.ts';
import type { ModelCallOptions, Toolbox } from '../contracts/program.ts';
import type { ToolSource } from '../contracts/tool.ts';
import { ActoviqError } from '../errors.ts';
import { isPending } from '../util/promises.ts';
import { jsonSchemaOf } from '../util/validation.ts';
import type { AnyAgent, Conversation } from './conversation.ts';
import { routesOf } from './handoff.ts';
import { readArtifact } from './spill.ts';

/** What an agent puts before the model on every turn. It is kept, so that providers can cache by identity. */
export interface Offer {
  readonly agent: AnyAgent;
  readonly hasPreviews: boolean;
  readonly sources: readonly ToolSource[];
  readonly handoffs: readonly ToolSpec[];
  readonly output: JsonObject | undefined;
}

/** A model call, and the tools that answer its response. */
type Question = ModelCallOptions & { readonly toolbox: Toolbox };

const NO_SOURCES: readonly ToolSource[] = [];
const NO_TOOLS: Toolbox = { specs: [], byName: new Map() };

const joinPassages = (before: string, next: string): string =>
  before && next ? `${before}\n\n${next}` : before || next;

function offerOf(talk: Conversation): Offer {
  const { agent, hasPreviews, offer, outputSchema } = talk;
  if (offer?.agent === agent && offer.hasPreviews === hasPreviews) return offer;
  const { tools = NO_SOURCES } = agent;
  return (talk.offer = {
    agent,
    hasPreviews,
    sources: hasPreviews ? [...tools, readArtifact] : tools,
    handoffs: routesOf(agent).map(({ spec }) => spec),
    output: outputSchema && jsonSchemaOf(outputSchema, `The output of agent "${agent.id}"`),
  });
}

function toolsOf({ handoffs }: Offer, { specs, byName }: Toolbox): readonly ToolSpec[] {
  if (handoffs.length === 0) return specs;
  const clash = handoffs.find(({ name }) => byName.has(name));
  if (clash)
    throw new ActoviqError('invalid_definition', `A tool and a handoff are both named "${clash.name}". Rename one.`);
  return [...specs, ...handoffs];
}

/** A policy that forces a call holds only for an agent's first turn, or the run could never end. */
function settingsOf(
  { agent: { settings }, turn, firstTurn }: Conversation,
  hasTools: boolean,
): ModelSettings | undefined {
  const policy = settings?.toolPolicy;
  const isForced = policy !== undefined && policy !== 'auto' && policy !== 'none';
  return isForced && (turn > firstTurn || !hasTools) ? { ...settings, toolPolicy: undefined } : settings;
}

function buildQuestion(
  talk: Conversation,
  model: Model,
  toolbox: Toolbox,
  own: string,
  sections: readonly PromptSection[],
): Question {
  const { capabilities } = model;
  const offer = offerOf(talk);
  const schema = offer.output;
  let tools = toolsOf(offer, toolbox);
  let output: JsonObject | undefined;
  if (schema?.type === 'object' && capabilities.structuredOutput) {
    // A model that cannot take both keeps its tools until it has tried to answer, and then is held to the schema.
    if (!capabilities.toolsWithOutput && talk.wasInvalid) tools = [];
    if (capabilities.toolsWithOutput || tools.length === 0) output = schema;
  }
  let instructions = own;
  for (const { text } of sections) instructions = joinPassages(instructions, text);
  if (schema && !output) {
    instructions = joinPassages(
      instructions,
      `Give your final answer as JSON alone, in this schema:\n${JSON.stringify(schema)}`,
    );
  }
  const request = {
    instructions: instructions || undefined,
    sections: sections.length > 0 ? sections : undefined,
    items: talk.items.slice(),
    tools: tools.length > 0 ? tools : undefined,
    output,
    settings: settingsOf(talk, tools.length > 0),
  };
  return { model, request, purpose: 'turn', append: talk.outputGuardrails.length === 0, toolbox };
}

async function gather(
  talk: Conversation,
  model: Model,
  toolbox: Awaitable<Toolbox>,
  sections: Awaitable<readonly PromptSection[]>,
): Promise<Question> {
  const { instructions = '' } = talk.agent;
  const own = async (): Promise<string> =>
    typeof instructions === 'string' ? instructions : instructions(talk.ctx.context);
  const [tools, text, passages] = await Promise.all([toolbox, own(), sections]);
  return buildQuestion(talk, model, tools, text, passages);
}

/** What to ask the model on this turn. */
export function nextQuestion(talk: Conversation): Awaitable<Question> {
  const { ctx, agent, turn } = talk;
  const model = ctx.resolveModel(agent.model);
  talk.isPast &&= ctx.isSettled(`${turn + 1}/model`);
  if (talk.isPast) return { model, request: { items: [] }, toolbox: NO_TOOLS };

  const toolbox = ctx.toolbox(offerOf(talk).sources);
  const sections = ctx.sections();
  const { instructions = '' } = agent;
  if (typeof instructions !== 'string' || isPending(toolbox) || isPending(sections))
    return gather(talk, model, toolbox, sections);
  return buildQuestion(talk, model, toolbox, instructions, sections);
}
